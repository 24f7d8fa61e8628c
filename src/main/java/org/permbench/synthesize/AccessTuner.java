package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.TableCommand;
import org.permbench.script.SqlText;

/**
 * Changes roles, states and flags until users may do what the policies allow anyone to. It asks the server for each table and
 * command, on a tiny seed, for a tenant's founder and for an ordinary user.
 */
final class AccessTuner {
    private static final int MOST_TRIES = 400;

    /** The numbers of a founder and of an ordinary user. */
    private static final List<Integer> USERS = List.of(1, Level.TENANT.tiny + 1);

    private record Goal(CatalogTable table, TableCommand command, int user, String condition) {
        int weight() {
            return command == TableCommand.SELECT ? 4 : 1;
        }
    }

    /** A value to change, with the statement that makes the change in the data. */
    private record Dial(PolicyValue value, Predicate<CodeFacts> matters, Supplier<String> statement) {}

    private final Trials trials;
    private final Recipes recipes;
    private final Callers callers;
    private final SeedRequest request;
    private final Map<String, CodeFacts> facts = new HashMap<>();
    private final Map<Goal, Boolean> met = new LinkedHashMap<>();
    private int tries;

    AccessTuner(Trials trials, Recipes recipes, Callers callers, SeedRequest request) {
        this.trials = trials;
        this.recipes = recipes;
        this.callers = callers;
        this.request = request;
    }

    void tune(Map<String, String> sizes) {
        for (TableRecipe recipe : recipes.all()) {
            for (TableCommand command : TableCommand.values()) {
                recipe.table
                        .condition(command)
                        .filter(any -> recipe.filled)
                        .ifPresent(condition -> USERS.forEach(
                                user -> met.put(new Goal(recipe.table, command, user, condition), false)));
            }
        }
        met.replaceAll((goal, before) -> isMet(goal));
        List<Dial> dials = dials(sizes);
        for (boolean improved = true; improved; ) {
            improved = false;
            for (Dial dial : dials) {
                for (PolicyValue.Option option : dial.value().options) {
                    improved |= turn(dial, option);
                }
            }
        }
    }

    private List<Dial> dials(Map<String, String> sizes) {
        List<Dial> dials = new ArrayList<>();
        for (CallerInput input : recipes.identity.inputs) {
            input.choice()
                    .ifPresent(value -> dials.add(new Dial(
                            value,
                            code -> code.inputs().stream()
                                    .anyMatch(read ->
                                            read.word().equals(input.input().word())),
                            callers::functions)));
        }
        for (TableRecipe recipe : recipes.all()) {
            recipe.table.columns().stream()
                    .map(CatalogColumn::name)
                    .filter(recipe::usesPolicyValue)
                    .forEach(column -> {
                        if (recipe.filled
                                && recipe.place.finders().stream().anyMatch(finder -> !finder.equals(column))) {
                            dials.add(new Dial(
                                    Objects.requireNonNull(recipe.policyValues.get(column)),
                                    code -> code.reads(recipe.name(), column),
                                    () -> FillText.sized(FillText.update(recipe, List.of(column)), sizes)));
                        }
                    });
        }
        return dials;
    }

    /** Keeps the change if more goals are met. Only founders get a privileged value, and they keep one that they have. */
    private boolean turn(Dial dial, PolicyValue.Option option) {
        PolicyValue value = dial.value();
        PolicyValue.Option usual = value.usual;
        PolicyValue.Option founders = value.founders;
        if (option.equals(option.isPrivileged() ? founders : usual) || tries >= MOST_TRIES) {
            return false;
        }
        value.usual = option.isPrivileged() ? usual : option;
        value.founders = option.isPrivileged() || !founders.isPrivileged() ? option : founders;
        List<Goal> affected = met.keySet().stream()
                .filter(goal -> dial.matters().test(facts(goal.table())))
                .toList();
        List<Goal> missed = affected.stream()
                .filter(goal -> !met.getOrDefault(goal, false)
                        && (goal.user() == USERS.get(0)
                                ? !value.founders.equals(founders)
                                : !value.usual.equals(usual)))
                .toList();
        trials.run("savepoint turn");
        tries += missed.isEmpty() ? 0 : 1;
        if (!missed.isEmpty()
                && trials.keep(dial.statement().get()).failure().isEmpty()
                && missed.stream().anyMatch(this::isMet)) {
            Map<Goal, Boolean> now = affected.stream().collect(Collectors.toMap(goal -> goal, this::isMet));
            if (score(affected, now) > score(affected, met)) {
                met.putAll(now);
                trials.run("release turn");
                return true;
            }
        }
        trials.run("rollback to turn; release turn");
        value.usual = usual;
        value.founders = founders;
        return false;
    }

    private static int score(List<Goal> goals, Map<Goal, Boolean> met) {
        return goals.stream()
                .filter(goal -> met.getOrDefault(goal, false))
                .mapToInt(Goal::weight)
                .sum();
    }

    /** With the policies of the tables that its own policies read, which apply there too. */
    private CodeFacts facts(CatalogTable table) {
        return facts.computeIfAbsent(
                table.name(),
                name -> CodeFacts.ofPolicies(
                        request.catalog(),
                        Stream.concat(
                                        Stream.of(table),
                                        CodeFacts.ofPolicies(request.catalog(), List.of(table)).tablesRead().stream()
                                                .map(request.catalog()::table))
                                .toList()));
    }

    /** A row that the user sees and that meets the command's condition stands for the command. */
    private boolean isMet(Goal goal) {
        String settings = callers.variables().entrySet().stream()
                .map(entry -> ", set_config(" + SqlText.literal(entry.getKey()) + ", i."
                        + SqlText.identifier(entry.getValue()) + ", true)")
                .collect(Collectors.joining());
        return trials.peek("select 1" + settings + " from permbench.rows r, permbench.identity(r) i where r.n = "
                        + goal.user() + ";"
                        + (callers.switchesRoles()
                                ? ""
                                : request.logIn() + "set local role " + SqlText.identifier(request.role()) + ";")
                        + "select exists (select from " + goal.table().name()
                        + (goal.command() == TableCommand.SELECT ? "" : " where " + goal.condition()) + ")")
                .gave("t");
    }
}
