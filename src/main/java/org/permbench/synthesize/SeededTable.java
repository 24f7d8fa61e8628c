package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;

/** A table as the seed leaves it, and the SQL with which a feeder names its rows. Each expression is on a row {@code r} of {@code permbench.rows}. */
public final class SeededTable {
    private final TableRecipe recipe;
    private final boolean sameEveryTime;

    SeededTable(TableRecipe recipe, boolean sameEveryTime) {
        this.recipe = recipe;
        this.sameEveryTime = sameEveryTime;
    }

    public CatalogTable table() {
        return recipe.table;
    }

    /** Why it has no rows. */
    public Optional<String> failure() {
        return recipe.filled ? Optional.empty() : Optional.of(recipe.failure);
    }

    /** Why it has only the rows that triggers and migrations gave it. */
    public Optional<String> shortfall() {
        return Optional.of(recipe.failure).filter(reason -> recipe.filled && !reason.isEmpty());
    }

    /** False if triggers or migrations give its rows random keys. */
    public boolean hasSameKeysEveryTime() {
        return sameEveryTime;
    }

    /** The number of its rows, or the suite's variable for that. */
    public String size() {
        return recipe.size();
    }

    /** Whether other tables' rows refer to its own, apart from the spare ones. */
    public boolean hasSpares() {
        return recipe.hasSpares() && !recipe.place.isAny();
    }

    public boolean isTestedByPolicies(CatalogColumn column) {
        return recipe.tested.contains(column.name());
    }

    /** A column of the caller's first row. */
    public String own(CatalogColumn column) {
        return RowFormula.sql(RowFormula.at(recipe.level, recipe.stored(column.name())));
    }

    /** A column of the row that has just this number. */
    public String numbered(CatalogColumn column) {
        return RowFormula.sql(recipe.stored(column.name()));
    }

    /** Ways to make a row that is not there yet. Where its key is made of parents, one of them must be new to it. */
    public List<Map<CatalogColumn, String>> newRows() {
        List<Map<CatalogColumn, String>> rows = new ArrayList<>(List.of(row(Map.of())));
        for (ParentLink link : recipe.links) {
            if (link.key.columns().stream().anyMatch(recipe::isInKey) && !link.parent.place.isAny()) {
                if (link.parent.hasSpares()) {
                    rows.add(row(keyOf(
                            link, formula -> RowFormula.withOwn("(" + link.parent.size() + " + {user})", formula))));
                }
                rows.add(row(keyOf(link, formula -> RowFormula.ofUser("permbench.colleague({user}, {n})", formula))));
                rows.add(row(keyOf(link, formula -> RowFormula.ofFirst("(1 + {tenant} % :tenants)", formula))));
            }
        }
        return rows.stream().distinct().toList();
    }

    private static Map<String, String> keyOf(ParentLink link, UnaryOperator<String> aim) {
        return IntStream.range(0, link.key.columns().size())
                .boxed()
                .collect(Collectors.toMap(
                        link.key.columns()::get,
                        i -> aim.apply(
                                link.parent.stored(link.key.parentColumns().get(i))),
                        (first, again) -> first));
    }

    private Map<CatalogColumn, String> row(Map<String, String> replaced) {
        Map<CatalogColumn, String> row = new LinkedHashMap<>();
        for (CatalogColumn column : recipe.table.columns()) {
            String formula = column.generated()
                    ? RowFormula.NULL
                    : replaced.getOrDefault(column.name(), recipe.formula(column.name(), true));
            if (!formula.equals(RowFormula.NULL)) {
                row.put(column, RowFormula.sql(formula));
            }
        }
        return row;
    }
}
