package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.script.SqlPhrase;

/** Chooses a table's values so that its types, check constraints and partitions take them. The server is the judge. */
final class CheckSolver {
    private static final int MOST_CHANGES = 4;
    private static final int MOST_QUERIES = 1200;

    private record Condition(String sql, List<String> columns) {}

    private final Trials trials;
    private final TableRecipe recipe;
    private final List<Condition> conditions = new ArrayList<>();
    private final Map<String, Boolean> known = new HashMap<>();
    private int queries;

    CheckSolver(Trials trials, TableRecipe recipe) {
        this.trials = trials;
        this.recipe = recipe;
        CatalogTable table = recipe.table;
        List<String> checks = new ArrayList<>(table.checks().stream()
                .flatMap(check -> SqlPhrase.of(check).operands("and").stream().map(SqlPhrase::text))
                .toList());
        if (!table.partitionBounds().isEmpty()
                && table.partitionBounds().stream().noneMatch(bound -> bound.contains("satisfies_hash"))) {
            checks.add("coalesce((" + String.join(") or (", table.partitionBounds()) + "), false)");
        }
        table.columns().stream()
                .filter(CatalogColumn::generated)
                .forEach(column -> checks.add(
                        column.sql() + " is not null" + (column.notNull() ? "" : " or " + column.sql() + " is null")));
        checks.forEach(check -> conditions.add(new Condition(check, inputs(check))));
    }

    void solve() {
        recipe.values.forEach((name, alternatives) -> {
            PolicyValue value = recipe.policyValues.get(name);
            if (value != null) {
                value.retain(option -> fits(name, option.sql()));
            }
            if (recipe.source(name, true).isEmpty()) {
                BooleanSupplier fits = () -> fits(name, recipe.seeded(name));
                if (!fits.getAsBoolean()
                        || conditions.stream()
                                .anyMatch(condition -> condition.columns().contains(name))) {
                    alternatives.retain(fits);
                }
            }
        });
        repairAll();
    }

    /** Changes as few choices as it takes for the checks over several columns to hold. */
    void repairAll() {
        for (Condition condition : conditions) {
            if (!holds(condition)) {
                repair(condition);
            }
        }
    }

    private void repair(Condition broken) {
        List<Condition> required = new ArrayList<>(List.of(broken));
        conditions.stream().filter(this::holds).forEach(required::add);
        List<Alternatives<?>> choices = Stream.<Alternatives<?>>concat(
                        recipe.values.values().stream()
                                .filter(value -> recipe.source(value.columns.get(0), true)
                                        .isEmpty()),
                        recipe.links.stream().map(link -> link.aim))
                .filter(choice -> !Collections.disjoint(choice.columns, broken.columns()))
                .sorted(Comparator.comparing(choice -> choice.columns.stream().anyMatch(recipe.tested::contains)))
                .toList();
        List<Integer> before = choices.stream().map(Alternatives::index).toList();
        if (search(choices, required)) {
            return;
        }
        // A check over many optional columns is nearer to holding when all are null.
        recipe.values.forEach((name, value) -> value.prefer(choices.contains(value) ? RowFormula.NULL : ""));
        recipe.links.stream()
                .filter(link -> choices.contains(link.aim))
                .forEach(link -> link.aim.prefer(ParentLink.Aim.NONE));
        if (!search(choices, required)) {
            IntStream.range(0, choices.size()).forEach(i -> choices.get(i).choose(before.get(i)));
        }
    }

    private boolean search(List<Alternatives<?>> choices, List<Condition> required) {
        queries = 0;
        return IntStream.rangeClosed(0, MOST_CHANGES).anyMatch(changes -> search(choices, changes, required));
    }

    private boolean search(List<Alternatives<?>> choices, int changes, List<Condition> required) {
        if (changes == 0) {
            return required.stream().allMatch(this::holds);
        }
        for (int i = 0; i < choices.size(); i++) {
            Alternatives<?> choice = choices.get(i);
            int before = choice.index();
            // With several changes at once, only the likeliest values are tried, and the last, which is null.
            int likeliest = changes < 3 ? choice.size() : 3;
            for (int option = 0; option < choice.size() && queries < MOST_QUERIES; option++) {
                choice.choose(option);
                if (option != before
                        && (option < likeliest || option == choice.size() - 1)
                        && search(choices.subList(i + 1, choices.size()), changes - 1, required)) {
                    return true;
                }
            }
            choice.choose(before);
        }
        return false;
    }

    /** Whether the column's type, and the checks on it alone, take this formula. */
    private boolean fits(String name, String formula) {
        CatalogColumn column = recipe.table.column(name);
        List<String> tests =
                new ArrayList<>(List.of("num_nulls(" + column.sql() + ") <= " + (column.notNull() ? 0 : 1)));
        if (column.maxLength() < Integer.MAX_VALUE && !column.array()) {
            // A cast would cut it short, where an insert refuses.
            tests.add("length(" + RowFormula.cast(formula, "text") + ") <= " + column.maxLength());
        }
        conditions.stream()
                .filter(condition -> condition.columns().equals(List.of(name)))
                .forEach(condition -> tests.add(condition.sql()));
        return holds("(" + String.join(") and (", tests) + ")", Map.of(name, formula));
    }

    private boolean holds(Condition condition) {
        return holds(
                condition.sql(), condition.columns().stream().collect(Collectors.toMap(name -> name, recipe::seeded)));
    }

    /** Tests the first rows, and the last of the largest scale. */
    private boolean holds(String condition, Map<String, String> formulas) {
        String values = formulas.entrySet().stream()
                .map(entry -> {
                    CatalogColumn column = recipe.table.column(entry.getKey());
                    return RowFormula.cast(entry.getValue(), column.type()) + " as " + column.sql();
                })
                .collect(Collectors.joining(", "));
        String generated = recipe.table.columns().stream()
                .filter(column -> column.generated() && ColumnDomain.names(condition, column))
                .map(column ->
                        ", lateral (select " + column.defaultSql() + " as " + column.sql() + ") as " + column.sql())
                .collect(Collectors.joining());
        int size = recipe.fixedSize > 0 ? recipe.fixedSize : recipe.level.tiny;
        int last = recipe.fixedSize > 0 ? size : recipe.level.large;
        // The row's own columns hide those of permbench.rows.
        String sql = RowFormula.sql(
                "select bool_and((select (" + condition + ") is not false from (select " + values + " offset 0) v"
                        + generated + ")) from (select * from permbench.rows where n <= " + size
                        + " union all select " + last + ", 1, 1, 1, 1, 1, 1) r");
        return known.computeIfAbsent(sql, query -> {
            queries++;
            return trials.peek(query).gave("t");
        });
    }

    /** The columns that a condition rests on, through generated ones too. */
    private List<String> inputs(String condition) {
        return recipe.table.columns().stream()
                .filter(column -> ColumnDomain.names(condition, column))
                .flatMap(column -> column.generated()
                        ? recipe.table.columns().stream()
                                .filter(other -> !other.generated() && ColumnDomain.names(column.defaultSql(), other))
                                .map(CatalogColumn::name)
                        : Stream.of(column.name()))
                .distinct()
                .toList();
    }
}
