package org.permbench.suite;

import java.util.Map;
import java.util.Optional;
import org.permbench.script.Template;

/**
 * What a workload's expected answers are about.
 *
 * @param statement the SQL statement, from 1; if empty, the last before the commit or rollback
 * @param column its name; if empty, the first
 * @param checks a simulation's own expected answers, as templates by reserved name, which replace the feeder's
 */
public record Answer(
        Optional<Integer> statement, Optional<String> column, boolean ordered, Map<String, Template> checks) {
    public static final Answer DEFAULT = new Answer(Optional.empty(), Optional.empty(), true);

    public Answer(Optional<Integer> statement, Optional<String> column, boolean ordered) {
        this(statement, column, ordered, Map.of());
    }
}
