package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A relation of the access survey, with enough about its data to tell whether another database holds the same.
 *
 * @param sample null for a view
 * @param whole null for a view, and for a table that was not read to its end
 */
public record SurveyedRelation(
        String name,
        Kind kind,
        List<String> columns,
        @Nullable Contents sample,
        @Nullable Contents whole) {
    public SurveyedRelation {
        columns = List.copyOf(columns);
    }

    /** How a relation comes into the survey. */
    public enum Kind {
        PROTECTED_TABLE,
        PARTITION,
        INHERITANCE_CHILD,
        PARENT_TABLE,
        VIEW,
        MATERIALIZED_VIEW,
        /** A table that a policy reads. Only its data is recorded. */
        POLICY_INPUT;

        /** The name in result files and in messages. */
        @JsonValue
        public String text() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /**
     * Some rows of a table, as its owner sees them.
     *
     * @param keys a digest of their primary keys, or without one of the whole rows
     * @param positions a digest of where they are stored; empty if they are all of the table's rows
     * @param shapes for each column that a policy reads, a digest of how often its values repeat. Ids that are drawn
     *     at random leave it the same
     */
    public record Contents(long rows, String keys, String positions, Map<String, String> shapes) {
        public Contents {
            shapes = Collections.unmodifiableMap(new TreeMap<>(shapes));
        }
    }
}
