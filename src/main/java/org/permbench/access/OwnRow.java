package org.permbench.access;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A row that an identity can update, or failing that read.
 *
 * @param position for {@link RelationRows#at}
 * @param values a literal for each column
 */
record OwnRow(String position, boolean updatable, Map<String, String> values) {
    /** The columns that say whose a row is, and in which another row has another value. */
    List<Column> ownerColumnsUnlike(OwnRow other, List<Column> columns) {
        return other.ownerColumns(columns).stream()
                .filter(column -> !Objects.equals(values.get(column.name()), other.values.get(column.name())))
                .toList();
    }

    List<Column> ownerColumns(List<Column> columns) {
        return columns.stream()
                .filter(column -> column.namesOwner() && !"NULL".equals(values.get(column.name())))
                .toList();
    }
}
