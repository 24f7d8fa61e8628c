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
 * @param recorded what is taken from the first variant's replies, in place of a feeder's answers
 */
public record Answer(
        Optional<Integer> statement,
        Optional<String> column,
        boolean ordered,
        Map<String, Template> checks,
        Optional<Recorded> recorded) {
    public static final Answer DEFAULT = new Answer(Optional.empty(), Optional.empty(), true);

    public Answer(Optional<Integer> statement, Optional<String> column, boolean ordered) {
        this(statement, column, ordered, Map.of());
    }

    public Answer(Optional<Integer> statement, Optional<String> column, boolean ordered, Map<String, Template> checks) {
        this(statement, column, ordered, checks, Optional.empty());
    }

    /** How much of a reply is recorded: the number of rows, or their values too. */
    public enum Recorded {
        ROWS,
        VALUES
    }
}
