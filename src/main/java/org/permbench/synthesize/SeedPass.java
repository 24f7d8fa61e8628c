package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.permbench.script.SqlText;

/** Fills all tables once, at one size, and notes the statements that did it. */
final class SeedPass {
    /** The statements for a table, or why it has none. */
    record Part(List<TableRecipe> tables, boolean updates, List<String> columns) {
        String sql() {
            return updates ? FillText.update(tables.get(0), columns) : FillText.insert(tables);
        }
    }

    /** Runs some work in a transaction, and keeps what it did for the rest of the pass. */
    interface Transactions {
        void run(Consumer<Trials> work);
    }

    final List<Part> parts = new ArrayList<>();

    private final Recipes recipes;
    private final Callers callers;
    private final Map<String, String> sizes;
    private final Transactions transactions;
    private final boolean searching;

    /** With {@code searching}, a refusal is met with every change that might help, which is affordable only for a few rows. */
    SeedPass(
            Recipes recipes, Callers callers, Map<String, String> sizes, Transactions transactions, boolean searching) {
        this.recipes = recipes;
        this.callers = callers;
        this.sizes = sizes;
        this.transactions = transactions;
        this.searching = searching;
    }

    /** The sequences start beyond the seed's own keys, for the rows that triggers and workloads add. */
    static String sequences(Recipes recipes) {
        return recipes.sequences.entrySet().stream()
                .map(entry -> "select permbench.skip(" + SqlText.literal(entry.getKey()) + ", "
                        + (entry.getValue() + 1000) + " + 3 * :rows);\n")
                .collect(Collectors.joining());
    }

    void run() {
        Set<TableRecipe> waiting = new LinkedHashSet<>();
        for (TableRecipe recipe : recipes.all()) {
            recipe.filled = recipe.kept && recipe.failure.isEmpty();
            if (!recipe.filled) {
                waiting.add(recipe);
            }
        }
        transactions.run(trials -> {
            trials.run(FillText.sized(sequences(recipes), sizes) + ";" + callers.functions());
            recipes.all().stream()
                    .filter(recipe -> recipes.graph.isImagined(recipe.name()))
                    .forEach(recipe -> new CheckSolver(trials, recipe).solve());
        });
        // A trigger may have needed the rows of a table that came later.
        Set<TableRecipe> failed = fillAll(waiting);
        for (int before = Integer.MAX_VALUE; !failed.isEmpty() && failed.size() < before; ) {
            before = failed.size();
            failed = fillAll(failed);
        }
        for (TableRecipe recipe : recipes.all()) {
            recipe.links.stream()
                    .filter(link -> recipe.filled && link.later && link.parent.filled && !recipe.place.isAny())
                    .forEach(link -> update(recipe, link));
        }
        transactions.run(trials -> {
            trials.run(callers.functions());
            callers.roles()
                    .ifPresent(roles -> trials.run(FillText.sized(roles, sizes)).forEach(trials::keep));
        });
    }

    /** Gives those that are left without rows. */
    private Set<TableRecipe> fillAll(Set<TableRecipe> tables) {
        Set<TableRecipe> waiting = new LinkedHashSet<>(tables);
        FillOrder order = new FillOrder(recipes);
        for (List<TableRecipe> next = order.next(waiting); !next.isEmpty(); next = order.next(waiting)) {
            List<TableRecipe> group = next;
            transactions.run(trials -> fill(trials, group));
            group.forEach(waiting::remove);
        }
        waiting.forEach(recipe -> recipe.failure = FillOrder.needs(recipe)
                .findFirst()
                .map(parent -> "it needs rows in " + parent.name() + ", which has none")
                .orElse(recipe.failure));
        return tables.stream().filter(recipe -> !recipe.filled).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private void fill(Trials trials, List<TableRecipe> group) {
        for (TableRecipe recipe : group) {
            recipe.links.forEach(link -> link.later = !link.parent.filled && !group.contains(link.parent));
            recipe.place = recipes.isList(recipe) ? RowPlace.ANY : RowPlace.expected(recipe.table);
            recipes.offerChoices(trials, recipe);
        }
        // What a search has failed on once is only tried as it is.
        Optional<String> failure = new TableFiller(trials, sizes, group)
                .fill(searching && group.stream().allMatch(recipe -> recipe.searches++ < 2));
        if (failure.isEmpty()) {
            parts.add(new Part(group, false, List.of()));
        }
        for (TableRecipe recipe : group) {
            recipe.failure = failure.orElse("");
            recipe.filled = trials.count("select count(*) from (select from " + recipe.name() + " limit 1) one") > 0;
            recipe.kept = recipe.filled && failure.isPresent();
            if (!recipe.filled && failure.isEmpty()) {
                recipe.failure = "its inserts leave no row in it";
            } else if (recipe.filled && !recipes.isList(recipe)) {
                recipe.place = RowPlace.find(
                        trials, recipe, Integer.parseInt(Objects.requireNonNull(sizes.get(recipe.level.variable))));
            }
        }
        if (recipes.identity.inputs.stream()
                .flatMap(input -> input.origin().stream())
                .anyMatch(origin -> group.contains(recipes.of(origin.table())))) {
            trials.run(callers.functions());
        }
    }

    private void update(TableRecipe recipe, ParentLink link) {
        List<String> columns = link.key.columns().stream()
                .filter(column -> recipe.source(column, true).equals(Optional.of(link))
                        && recipe.source(column, false).isEmpty()
                        && !recipe.place.finders().contains(column))
                .toList();
        Part part = new Part(List.of(recipe), true, columns);
        transactions.run(trials -> {
            trials.run("savepoint link");
            boolean worked = !columns.isEmpty()
                    && trials.keep("delete from permbench.refusals;" + FillText.sized(part.sql(), sizes)
                                    + "; select count(*) from permbench.refusals")
                            .gave("0");
            trials.run(worked ? "release link" : "rollback to link");
            if (worked) {
                parts.add(part);
            }
        });
    }
}
