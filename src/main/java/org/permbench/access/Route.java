package org.permbench.access;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedRelation;

/**
 * A relation through which protected rows can be reached.
 *
 * @param name qualified, and quoted for SQL
 * @param ways one for each way from a protected table to it
 */
record Route(long oid, String name, SurveyedRelation.Kind kind, List<Way> ways) {
    /** A relation by its id and its name. */
    record Named(long oid, String name) {}

    /**
     * One way from a protected table.
     *
     * @param bypass the relation on it that does not apply the table's policies to the reader, or the table itself.
     *     Null if a view on it does, and so shows no more than the table
     * @param open what the suite lets everyone do by this way
     */
    record Way(Named table, @Nullable String bypass, SurveyedRelation.Kind bypassKind, Set<TableCommand> open) {}

    Named table() {
        return ways.get(0).table();
    }

    /** A way by which a stranger must not be able to do this, and which the table's own survey does not cover. */
    Optional<Way> closedWay(TableCommand command) {
        return ways.stream()
                .filter(way -> way.bypass() != null && !way.open().contains(command))
                .findFirst();
    }

    /** Whether it stores rows that have a position, and can be changed. */
    boolean isTable() {
        return kind != SurveyedRelation.Kind.VIEW && kind != SurveyedRelation.Kind.MATERIALIZED_VIEW;
    }
}
