package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one identity could do.
 *
 * @param name the same in every database that has the same feeders, such as {@code tenant=3 (page)}
 */
public record SurveyedIdentity(String name, Kind kind, List<Reach> reaches, List<Write> writes) {
    public SurveyedIdentity {
        reaches = List.copyOf(reaches);
        writes = List.copyOf(writes);
    }

    /** Where an identity comes from. All but the first must reach no protected row. */
    public enum Kind {
        WORKLOAD,
        STRANGER,
        /** The tested role without an identity, on a new connection. */
        NONE,
        /** The same, on a connection that has had an identity. */
        NONE_AFTER_USE,
        /** The second role, which has no identity. */
        ANONYMOUS;

        @JsonValue
        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The rows of one relation that one command reaches. For an update or a delete through a view, a count is 0 or 1.
     *
     * @param sample null if time ran out
     * @param whole null unless the whole relation was counted
     * @param refusal the SQLSTATE, if the server refused. The counts are then 0
     * @param withheld the columns for which the role lacks the privilege, if it has it for others
     */
    public record Reach(
            String relation,
            String command,
            @Nullable Rows sample,
            @Nullable Rows whole,
            @Nullable String refusal,
            List<String> withheld) {
        public Reach {
            withheld = List.copyOf(withheld);
        }
    }

    /** A number of rows, and a digest of their keys that does not depend on their order. */
    public record Rows(long count, long digest) {
        public static final Rows NONE = new Rows(0, 0);
    }

    /**
     * One write of one row, which was rolled back.
     *
     * @param action such as {@code insert a copy of another's row}
     * @param allowed whether privileges, policies and triggers let it through. A constraint may still have stopped it
     * @param refusal the SQLSTATE, if there was an error
     */
    public record Write(
            String relation,
            String action,
            boolean allowed,
            @Nullable String refusal) {}
}
