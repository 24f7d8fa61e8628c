package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.permbench.script.SqlText;

/** Fills all tables once, at one size, and notes the statements that did it. */
final class SeedPass {
    /** One file of the seed, just as it has run. */
    record Part(String name, String remark, String sql) {}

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
            trials.run("select oid::regclass from pg_class where relkind = 'm' order by oid")
                    .forEach(view ->
                            addIfWhole(trials, new Part("refresh", "", "refresh materialized view " + view + ";\n")));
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
            new ListTables(recipes).offerChoices(trials, recipe);
        }
        TableRecipe first = group.get(0);
        boolean derived = recipes.isDerived(first) && hasRows(trials, first);
        // What a search has failed on is only tried as it is.
        Optional<String> failure = derived
                ? Optional.empty()
                : new TableFiller(trials, sizes, group)
                        .fill(searching && group.stream().allMatch(recipe -> recipe.searches++ < 2));
        if (failure.isEmpty() && !derived) {
            parts.add(new Part(
                    first.table.bareName(),
                    group.size() > 1 ? "These tables refer to each other, so one statement fills them." : "",
                    FillText.insert(group)));
            grantAll(trials, first);
        }
        for (TableRecipe recipe : group) {
            recipe.failure = failure.orElse("");
            recipe.filled = hasRows(trials, recipe);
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
        if (!columns.isEmpty()) {
            transactions.run(trials -> addIfWhole(
                    trials,
                    new Part(
                            recipe.table.bareName() + "-links",
                            "These columns refer to rows that came later.",
                            FillText.update(recipe, columns))));
        }
    }

    /** Where each row grants one permission, founders get a row for each. */
    private void grantAll(Trials trials, TableRecipe recipe) {
        recipe.table.columns().stream()
                .filter(column -> recipes.graph.children(recipe.name()).isEmpty()
                        && recipes.policies.tablesRead().contains(recipe.name()))
                .filter(column -> NameHint.GRANT.fits(column.name())
                        && !column.name().toLowerCase(Locale.ROOT).contains("role"))
                .filter(column -> !column.array() && !column.isBoolean() && recipe.usesPolicyValue(column.name()))
                .findFirst()
                .ifPresent(column -> addIfWhole(
                        trials,
                        new Part(
                                recipe.table.bareName() + "-founders",
                                "Each tenant's founder gets every "
                                        + column.name().replaceAll("\\s", " ") + ".",
                                FillText.everyValue(recipe, column))));
    }

    private void addIfWhole(Trials trials, Part part) {
        trials.run("savepoint part");
        boolean worked = trials.keep("delete from permbench.refusals;" + FillText.sized(part.sql(), sizes)
                        + "; select count(*) from permbench.refusals")
                .gave("0");
        trials.run(worked ? "release part" : "rollback to part");
        if (worked) {
            parts.add(part);
        }
    }

    private static boolean hasRows(Trials trials, TableRecipe recipe) {
        return trials.count("select count(*) from (select from " + recipe.name() + " limit 1) one") > 0;
    }
}
