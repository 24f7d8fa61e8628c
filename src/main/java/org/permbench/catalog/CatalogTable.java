package org.permbench.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table, with its partitions.
 *
 * @param name with its schema, as SQL needs it
 * @param secured whether it has row level security
 * @param keys the primary key first
 * @param partitionBounds a condition for each partition that holds rows
 * @param insertTriggers the bodies of the functions that an insert fires
 */
public record CatalogTable(
        String name,
        String schema,
        String bareName,
        boolean secured,
        List<CatalogColumn> columns,
        List<UniqueKey> keys,
        List<ForeignKey> foreignKeys,
        List<String> checks,
        List<String> partitionBounds,
        List<CatalogPolicy> policies,
        List<String> insertTriggers)
        implements CatalogObjects.InSchema {

    public Optional<CatalogColumn> find(String column) {
        return columns.stream().filter(each -> each.name().equals(column)).findFirst();
    }

    public CatalogColumn column(String column) {
        return find(column).orElseThrow();
    }

    /** Whether the column is a key on its own. */
    public boolean isUnique(String column) {
        return keys.stream().anyMatch(key -> key.columns().equals(List.of(column)));
    }

    /** The columns by which an application would find one row. Empty if there are none. */
    public List<CatalogColumn> rowKey() {
        return keys.stream()
                .filter(UniqueKey::plain)
                .map(key -> key.columns().stream().map(this::column).toList())
                .min(Comparator.comparing(key -> !key.stream().allMatch(CatalogColumn::notNull)))
                .orElse(List.of());
    }

    /** The same table with only the policies that bind someone who has the rights of these roles. */
    CatalogTable seenBy(Collection<String> memberships) {
        return new CatalogTable(
                name,
                schema,
                bareName,
                secured,
                columns,
                keys,
                foreignKeys,
                checks,
                partitionBounds,
                policies.stream()
                        .filter(policy -> secured && policy.binds(memberships))
                        .toList(),
                insertTriggers);
    }

    /** What its policies together ask of a row for a command. Empty if none allows the command. */
    public Optional<String> condition(TableCommand command) {
        Function<Boolean, List<String>> conditions = permissive -> policies.stream()
                .filter(policy -> policy.covers(command) && policy.permissive() == permissive)
                .map(policy -> "(" + policy.condition(command) + ")")
                .filter(condition -> !permissive || !condition.equals("(false)"))
                .toList();
        List<String> all = new ArrayList<>(conditions.apply(false));
        all.add("(" + String.join(" or ", conditions.apply(true)) + ")");
        return all.contains("()") || all.contains("(false)")
                ? Optional.empty()
                : Optional.of(String.join(" and ", all));
    }
}
