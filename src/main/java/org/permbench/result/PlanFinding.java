package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * One cause of a statement's slowness or failure.
 *
 * @param object the table or function that it is about; empty if it is about the statement
 * @param message names the object, the cause and the remedy
 * @param indexes those that it proposes, each as the text after {@code create index on}
 */
public record PlanFinding(Code code, String object, String message, List<String> indexes) {
    /** The names in result files stay as they are. */
    public enum Code {
        NOT_LEAKPROOF,
        OR_SUBQUERY,
        PER_ROW_CALL,
        PER_ROW_SUBQUERY,
        NO_INDEX,
        ROWS_DISCARDED,
        VOLATILE_FUNCTION,
        FUNCTION_TIME,
        STATISTICS,
        GENERIC_PLAN,
        JIT,
        PLANNING,
        POLICY_RECURSION,
        WRITE_REFUSED;

        @JsonValue
        public String text() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public PlanFinding {
        indexes = List.copyOf(indexes);
    }

    public PlanFinding(Code code, String object, String message) {
        this(code, object, message, List.of());
    }
}
