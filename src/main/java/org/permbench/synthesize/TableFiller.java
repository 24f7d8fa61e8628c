package org.permbench.synthesize;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.UniqueKey;

/** Inserts a table's rows: tries, reads why the server refused, changes one choice, and tries again. */
final class TableFiller {
    private static final int MOST_ATTEMPTS = 200;
    private static final int MOST_AFTER_SOME_ROWS = 25;
    private static final int VALUES_FOR_COLUMN = 5;
    private static final int ALL = Integer.MAX_VALUE;
    private static final String TIMED_OUT = "57014";
    private static final Pattern LINE = Pattern.compile("function (\\S+) line (\\d+)");

    /** How an attempt went. It worked if no row was refused. */
    private record Attempt(int refused, String code, String reason, String context) {
        /** Whether the same function stopped at an earlier line. */
        boolean endedBefore(Attempt other) {
            Matcher own = LINE.matcher(context);
            Matcher others = LINE.matcher(other.context);
            return own.find()
                    && others.find()
                    && own.group(1).equals(others.group(1))
                    && Integer.parseInt(own.group(2)) < Integer.parseInt(others.group(2));
        }

        /** The same fault has other values in it from one attempt to the next. */
        String fault() {
            return code + reason.replaceAll("\\d+|[\\da-f-]{36}", "");
        }
    }

    private final Trials trials;
    private final Map<String, String> sizes;
    private final List<TableRecipe> group;
    private int attempts;

    TableFiller(Trials trials, Map<String, String> sizes, List<TableRecipe> group) {
        this.trials = trials;
        this.sizes = sizes;
        this.group = group;
    }

    /** Leaves the rows in the transaction. Gives the reason if none got in. */
    Optional<String> fill(boolean searching) {
        for (TableRecipe recipe : group) {
            if (!recipe.solved) {
                new CheckSolver(trials, recipe).solve();
                if (recipe.mayClash() && recipe.table.keys().stream().noneMatch(UniqueKey::deferrable)) {
                    recipe.onConflict.prefer(TableRecipe.SKIP_CLASHES);
                }
            }
        }
        Attempt first = attempt(false);
        while (first.code().equals(TIMED_OUT) && shrink()) {
            first = attempt(false);
        }
        Attempt best = first;
        Set<String> faults = new HashSet<>(Set.of(first.fault()));
        while (best.refused() > 0
                && (searching || best.refused() == ALL || best.code().startsWith("23"))) {
            Optional<Attempt> better = improve(best, faults, searching);
            if (better.isEmpty()) {
                break;
            }
            best = better.get();
        }
        if (best.refused() > 0 && best.refused() < ALL) {
            // Row by row is too slow for a large table.
            String reason = "some are refused: " + best.reason();
            group.forEach(recipe -> recipe.shrink(Level.FEW, reason));
            best = attempt(true);
        }
        boolean worked = best.refused() < ALL;
        group.forEach(recipe -> recipe.solved = worked);
        return worked ? Optional.empty() : Optional.of(first.reason());
    }

    /** Triggers that are too slow for so many rows get fewer. */
    private boolean shrink() {
        boolean shrinks = group.stream().anyMatch(recipe -> recipe.level.compareTo(Level.USER) > 0);
        group.forEach(
                recipe -> recipe.shrink(recipe.level == Level.ROW ? Level.FEW : Level.USER, "its inserts are slow"));
        return shrinks;
    }

    /** A change is progress if fewer rows are refused, or if a fault comes up that has not been seen. */
    private Optional<Attempt> improve(Attempt current, Set<String> faults, boolean searching) {
        Optional<Runnable> newFault = Optional.empty();
        Attempt afterNewFault = current;
        for (Runnable change : changes(current, searching)) {
            if (attempts++ >= (current.refused() == ALL ? MOST_ATTEMPTS : MOST_AFTER_SOME_ROWS)) {
                break;
            }
            Runnable undo = snapshot();
            change.run();
            Attempt next = attempt(false);
            if (next.refused() < current.refused()) {
                return Optional.of(next);
            }
            // A broken constraint or type is more likely the change's own doing.
            if (newFault.isEmpty()
                    && current.refused() == ALL
                    && !faults.contains(next.fault())
                    && next.code().matches("P0.*|2350[25]|42501|42704")
                    && !namesChanged(next, current)
                    && !next.endedBefore(current)) {
                newFault = Optional.of(snapshot());
                afterNewFault = next;
            }
            undo.run();
        }
        newFault.ifPresent(Runnable::run);
        faults.add(afterNewFault.fault());
        return newFault.isPresent() ? Optional.of(afterNewFault) : Optional.empty();
    }

    /** Whether a null that the table's own insert gave is the new fault. */
    private boolean namesChanged(Attempt next, Attempt current) {
        return next.code().equals("23502")
                && !current.code().equals("23502")
                && group.stream()
                        .anyMatch(recipe -> next.reason().contains("relation \"" + recipe.table.bareName() + "\""));
    }

    /** The likeliest first. */
    private List<Runnable> changes(Attempt fault, boolean searching) {
        List<Runnable> changes = new ArrayList<>();
        for (TableRecipe recipe : group) {
            if (fault.code().matches("23505|23P01|21000")) {
                addAll(changes, recipe.onConflict, ALL);
            }
            // No value brings back a function or a schema that a trigger lacks.
            if (!searching || fault.code().matches("3F000|42P01|57014")) {
                continue;
            }
            addAll(changes, recipe.asCaller, 2);
            List<Alternatives<?>> choices =
                    new ArrayList<>(recipe.links.stream().map(link -> link.aim).toList());
            recipe.values.forEach((name, value) -> {
                if (recipe.source(name, true).isEmpty()
                        && (recipe.readByTriggers.contains(name)
                                || fault.reason().contains(name))) {
                    choices.add(value);
                }
            });
            // More rows are not worth rows that belong to nobody.
            recipe.links.stream()
                    .filter(link ->
                            fault.refused() < ALL && link.key.columns().stream().anyMatch(recipe.tested::contains))
                    .forEach(link -> choices.remove(link.aim));
            choices.sort(Comparator.comparing(
                            (Alternatives<?> choice) -> choice.columns.stream().noneMatch(fault.reason()::contains))
                    .thenComparing(choice -> choice.columns.stream().anyMatch(recipe.tested::contains)));
            changes.add(() -> recipe.links.stream()
                    .filter(link -> link.aim.get() == ParentLink.Aim.SHARED)
                    .forEach(link -> link.aim.prefer(ParentLink.Aim.OWN)));
            changes.add(() -> leaveOutOptional(recipe, false));
            choices.forEach(choice -> addAll(changes, choice, VALUES_FOR_COLUMN));
            changes.add(() -> leaveOutOptional(recipe, true));
        }
        return changes;
    }

    /** Nulls the columns that no policy reads, as far as the checks allow. */
    private void leaveOutOptional(TableRecipe recipe, boolean linksToo) {
        recipe.values.forEach((name, value) -> {
            if (!recipe.tested.contains(name) && !recipe.isInKey(name)) {
                value.prefer(new ColumnDomain(recipe.table, recipe.table.column(name))
                        .fixedDefault()
                        .orElse(RowFormula.NULL));
            }
        });
        recipe.links.stream()
                .filter(link -> linksToo && link.key.columns().stream().noneMatch(recipe.tested::contains))
                .forEach(link -> link.aim.prefer(ParentLink.Aim.NONE));
        new CheckSolver(trials, recipe).repairAll();
    }

    /** The first few, and the last, which is null if the column can be. */
    private static void addAll(List<Runnable> changes, Alternatives<?> choice, int first) {
        IntStream.range(0, choice.size())
                .filter(option -> option != choice.index() && (option < first || option == choice.size() - 1))
                .forEach(option -> changes.add(() -> choice.choose(option)));
    }

    private Runnable snapshot() {
        Map<Alternatives<?>, Integer> chosen = new HashMap<>();
        for (TableRecipe recipe : group) {
            Stream.of(
                            recipe.values.values().stream(),
                            recipe.links.stream().map(link -> link.aim),
                            Stream.of(recipe.asCaller, recipe.onConflict))
                    .<Alternatives<?>>flatMap(choices -> choices)
                    .forEach(choice -> chosen.put(choice, choice.index()));
        }
        return () -> chosen.forEach(Alternatives::choose);
    }

    /** Keeps the rows if all got in, or with {@code keepSome} if any did. */
    private Attempt attempt(boolean keepSome) {
        trials.run("savepoint fill");
        Trials.Trial trial =
                trials.keep("delete from permbench.refusals;\n" + FillText.sized(FillText.insert(group), sizes)
                        + ";\nselect refused, code, reason from permbench.refusals");
        Attempt attempt = trial.rows().stream()
                .map(row -> new Attempt(Integer.parseInt(row.get(0)), row.get(1), row.get(2), ""))
                .findFirst()
                .orElse(new Attempt(
                        trial.failure().isPresent() ? ALL : 0,
                        trial.code(),
                        trial.reason(),
                        trial.failure().map(SQLException::getMessage).orElse("")));
        trials.run(attempt.refused() == 0 || keepSome ? "release fill" : "rollback to fill; release fill");
        return attempt;
    }
}
