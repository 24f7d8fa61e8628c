package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.ForeignKey;
import org.permbench.catalog.Term;
import org.permbench.catalog.UniqueKey;

/**
 * Which tables refer to which: by foreign keys, and by columns that policies compare with each other. Where such columns
 * have no table in common, as a {@code tenant_id} may not, an imagined table holds their values.
 */
final class KeyGraph {
    private final Map<String, CatalogTable> tables = new LinkedHashMap<>();
    private final Map<String, List<ForeignKey>> keys = new HashMap<>();
    private final Set<String> imagined = new HashSet<>();

    /** For each column that is linked without a constraint, the part of it that holds the key. */
    private final Map<Term.Stored, Term.Stored> parts = new HashMap<>();

    private final CodeFacts policies;

    KeyGraph(Catalog catalog, CodeFacts policies) {
        this.policies = policies;
        catalog.tables().forEach(this::add);
    }

    CatalogTable table(String name) {
        return Objects.requireNonNull(tables.get(name), name);
    }

    List<CatalogTable> tables() {
        return List.copyOf(tables.values());
    }

    boolean isImagined(String table) {
        return imagined.contains(table);
    }

    List<ForeignKey> keysOf(String table) {
        return Objects.requireNonNull(keys.get(table), table);
    }

    /** The other tables that it refers to. */
    List<String> parents(String table) {
        return keysOf(table).stream()
                .map(ForeignKey::parent)
                .filter(parent -> !parent.equals(table))
                .distinct()
                .toList();
    }

    List<String> children(String table) {
        return tables.keySet().stream()
                .filter(child -> parents(child).contains(table))
                .toList();
    }

    boolean refersToItself(String table) {
        return keysOf(table).stream().anyMatch(key -> key.parent().equals(table));
    }

    /** Whether each row of the parent has at most one row that refers to it by this key. */
    boolean isOneToOne(String table, ForeignKey key) {
        return table(table).keys().stream()
                .anyMatch(unique -> !unique.columns().isEmpty() && key.columns().containsAll(unique.columns()));
    }

    Term.Stored partOf(String table, String column) {
        return parts.getOrDefault(new Term.Stored(table, column), new Term.Stored(table, column));
    }

    CatalogColumn column(Term.Stored stored) {
        return table(stored.table()).column(stored.column());
    }

    /** The column that this one's values come from, at the end of its foreign keys. */
    Term.Stored origin(Term.Stored column) {
        Term.Stored origin = column.whole();
        Set<Term.Stored> passed = new HashSet<>();
        while (passed.add(origin)) {
            origin = referenced(origin).orElse(origin);
        }
        return origin;
    }

    /** Whether the column has no source yet, and could take any. */
    boolean isFree(Term.Stored column) {
        return referenced(column.whole()).isEmpty() && !isKey(column) && canHoldKey(column);
    }

    boolean isKey(Term.Stored column) {
        CatalogTable table = table(column.table());
        return column.equals(column.whole())
                && (table.isUnique(column.column())
                        || (column.column().equals("id")
                                && table.keys().stream()
                                        .anyMatch(key ->
                                                key.primary() && key.columns().contains("id"))));
    }

    /** Whether the column could be an id, as opposed to a state, a date or a name from a fixed list. */
    boolean canHoldKey(Term.Stored stored) {
        CatalogColumn column = column(stored);
        boolean fits = column.isJson()
                ? !stored.path().isEmpty()
                : column.isText() || column.base().matches("uuid|int[248]|numeric|oid|regrole");
        return fits
                && !column.generated()
                && (policies.comparedWith(stored, Term.Constant.class).isEmpty()
                        || stored.split()
                        || column.name().matches("(?i).*(id|owner|email|_by)"))
                && table(stored.table()).checks().stream().noneMatch(check -> ColumnDomain.listsValues(check, column));
    }

    void link(Term.Stored column, Term.Stored origin) {
        if (referenced(column.whole()).isEmpty() && !origin(origin).equals(column.whole())) {
            keysOf(column.table())
                    .add(new ForeignKey(List.of(column.column()), origin.table(), List.of(origin.column()), false));
            parts.put(column.whole(), column);
        }
    }

    /** A new imagined table with one key, of the type of this column. */
    Term.Stored imagine(String name, CatalogColumn like) {
        CatalogColumn key = like.isJson() ? CatalogColumn.key("uuid") : like.asKey();
        String unique = "imagined " + name + " " + imagined.size();
        imagined.add(unique);
        add(new CatalogTable(
                unique,
                "",
                name.replaceFirst("(?i)(?<=.)_?ids?$", ""),
                false,
                List.of(key),
                List.of(new UniqueKey(List.of(key.name()), true, true, false)),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of()));
        return new Term.Stored(unique, key.name());
    }

    /** Links the columns that policies compare with each other, first those of which one has a source. */
    void linkComparedColumns() {
        for (boolean imagining : List.of(false, true)) {
            for (CodeFacts.Equality equality : policies.equalities()) {
                if (equality.left() instanceof Term.Stored left && equality.right() instanceof Term.Stored right) {
                    link(left, right, imagining);
                    link(right, left, imagining);
                }
            }
        }
    }

    private void link(Term.Stored column, Term.Stored other, boolean imagining) {
        Term.Stored own = origin(column).equals(column.whole()) ? column : origin(column);
        if (!isFree(own)
                || (own.split() && origin(other).table().equals(own.table()))
                || !canHoldKey(other)
                || origin(other).equals(own.whole())) {
            return;
        }
        if (isKey(origin(other))) {
            link(own, origin(other));
        } else if (imagining && isFree(other)) {
            link(own, imagine(column.column(), column(column)));
        }
    }

    private Optional<Term.Stored> referenced(Term.Stored column) {
        return keysOf(column.table()).stream()
                .filter(key -> key.columns().contains(column.column()))
                .map(key -> new Term.Stored(
                        key.parent(), key.parentColumns().get(key.columns().indexOf(column.column()))))
                .filter(parent -> !parent.equals(column))
                .findFirst();
    }

    private void add(CatalogTable table) {
        tables.put(table.name(), table);
        keys.put(table.name(), new ArrayList<>(table.foreignKeys()));
    }
}
