package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.UniqueKey;

/**
 * How row n of a table is found once it is filled. A trigger may have made the row first, changed its key or refused it.
 *
 * @param finders the columns whose formulas find the row; none if the table's rows have no numbers
 * @param exact the columns that hold just what their formulas say
 * @param complete whether every number has its row
 */
record RowPlace(List<String> finders, Set<String> exact, boolean complete) {
    /** The rows are someone else's, such as the migrations'. */
    static final RowPlace ANY = new RowPlace(List.of(), Set.of(), true);

    /** As it will be if nothing interferes. */
    static RowPlace expected(CatalogTable table) {
        List<String> columns = table.columns().stream()
                .filter(column -> !column.generated())
                .map(CatalogColumn::name)
                .toList();
        return new RowPlace(columns, Set.copyOf(columns), true);
    }

    static RowPlace find(Trials trials, TableRecipe recipe, int size) {
        List<List<String>> keys = new ArrayList<>(
                recipe.table.keys().stream().map(UniqueKey::columns).toList());
        keys.add(recipe.links.stream()
                .flatMap(link -> link.key.columns().stream())
                .distinct()
                .toList());
        List<String> best = List.of();
        long most = 0;
        for (List<String> key : keys) {
            List<String> columns = key.stream()
                    .filter(column -> !recipe.table.column(column).generated()
                            && !recipe.seeded(column).equals(RowFormula.NULL))
                    .toList();
            // Columns without an index are the last resort, and cannot tell a parent's rows apart.
            if (!columns.isEmpty() && most < size && (most == 0 || keys.indexOf(key) < keys.size() - 1)) {
                long found = trials.count("select count(*) from permbench.rows r where r.n <= " + size + " and exists ("
                        + RowFormula.sql(recipe.lookUp("1", columns)) + ")");
                best = found > most ? columns : best;
                most = Math.max(most, found);
            }
        }
        Set<String> exact = new HashSet<>(best);
        for (CatalogColumn column : recipe.table.columns()) {
            if (most > 0
                    && recipe.isInKey(column.name())
                    && !column.generated()
                    && !best.contains(column.name())
                    && trials.count("select count(*) from permbench.rows r where r.n <= " + size + " and exists ("
                                    + RowFormula.sql(recipe.lookUp(
                                            "1",
                                            Stream.concat(best.stream(), Stream.of(column.name()))
                                                    .toList()))
                                    + ")")
                            == most) {
                exact.add(column.name());
            }
        }
        return most == 0 ? ANY : new RowPlace(best, exact, most == size && !recipe.mayClash());
    }

    boolean isAny() {
        return finders.isEmpty();
    }
}
