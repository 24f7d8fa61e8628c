package org.permbench.suite;

import java.util.Optional;

/**
 * What a feeder's answers are about.
 *
 * @param statement the SQL statement, from 1; if empty, the last before the commit or rollback
 * @param column its name; if empty, the first
 */
public record Answer(Optional<Integer> statement, Optional<String> column, boolean ordered) {
    public static final Answer DEFAULT = new Answer(Optional.empty(), Optional.empty(), true);
}
