package org.permbench.policy;

import java.util.List;
import java.util.Optional;
import org.permbench.catalog.CatalogObjects;

/**
 * A table, a view or a materialized view of the user's.
 *
 * @param name with its schema, and quoted where SQL needs that
 * @param root the name of the table that it is a partition or a child of, or else its own
 * @param definition a view's query; empty for any other
 * @param readsAsCaller whether it is a view with {@code security_invoker}
 * @param analyzed whether it has statistics
 * @param rows as the statistics have it
 * @param changedRows since they were taken
 */
public record StoredTable(
        String name,
        String schema,
        String bareName,
        String root,
        String definition,
        boolean readsAsCaller,
        boolean rowSecurity,
        List<Field> columns,
        List<Index> indexes,
        List<Trigger> triggers,
        List<RowPolicy> policies,
        boolean analyzed,
        double rows,
        double changedRows)
        implements CatalogObjects.InSchema {

    /** A column, whose {@code spelling} is quoted where SQL needs that. */
    public record Field(String name, String spelling, String type, boolean notNull, boolean generated) {}

    /** Each of the keys is a column's spelling or an expression. */
    public record Index(String name, String method, List<String> keys, boolean partial) {}

    /** A trigger of the user's, by the name of its function. */
    public record Trigger(String function, boolean before) {}

    public Optional<Field> column(String column) {
        return columns.stream().filter(field -> field.name().equals(column)).findFirst();
    }

    /** The policies that filter the existing rows of a statement, which must also be allowed to read them. */
    public List<RowPolicy> filtering(String command) {
        return policies.stream()
                .filter(policy -> !policy.using().isEmpty() && (policy.covers(command) || policy.covers("select")))
                .toList();
    }

    /** The indexes over all rows that start with this column. */
    public List<Index> indexesOn(Field column) {
        return indexes.stream()
                .filter(index -> !index.partial() && index.keys().get(0).equals(column.spelling()))
                .toList();
    }

    /** The row, as its policies refer to it. */
    public RowScope row() {
        return new RowScope(token -> switch (token.name().size()) {
            case 1 -> column(token.bareName()).isPresent();
            case 2 ->
                token.name().get(0).equals(bareName)
                        && (token.bareName().equals("*")
                                || column(token.bareName()).isPresent());
            default -> false;
        });
    }
}
