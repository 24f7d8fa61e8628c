package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.TableCommand;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;

/**
 * Changes roles, states and flags until users may do what the policies allow anyone to. It asks the server for each table and
 * command, on a tiny seed, for a tenant's founder and for an ordinary user.
 */
final class AccessTuner {
    private static final int MOST_PROBES = 12_000;
    private static final int MOST_GOALS_TO_TRY = 16;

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
    private final Set<String> idle = new HashSet<>();
    private int probes;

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
        dropIdleInputs();
        recipes.all().forEach(this::thinOut);
        List<Dial> dials = dials(sizes);
        for (boolean improved = true; improved; ) {
            improved = false;
            for (Dial dial : dials) {
                for (PolicyValue.Option option : dial.value().options) {
                    improved |= turn(dial, option);
                }
            }
        }
        recipes.identity.inputs.forEach(input -> input.choice().ifPresent(value -> narrow(input, value)));
        idle.forEach(callers::drop);
    }

    /** On Supabase the token is the identity. Another setting stays only if some policy needs it. */
    private void dropIdleInputs() {
        for (String setting : callers.variables().keySet()) {
            if (request.supabase() && request.identities().isEmpty() && !setting.equals(Term.Input.CLAIMS)) {
                List<Goal> affected = goals(code ->
                        code.inputs().stream().anyMatch(input -> input.setting().equals(setting)));
                idle.add(setting);
                Map<Goal, Boolean> now = test(affected);
                if (score(affected, now) < score(affected, met)) {
                    idle.remove(setting);
                } else {
                    met.putAll(now);
                }
            }
        }
    }

    /** A switch may turn the policies off. Of the values that meet as many goals, the one that shows the fewest rows wins. */
    private void narrow(CallerInput input, PolicyValue value) {
        List<Goal> affected = goals(reads(input));
        for (PolicyValue.Option option : value.options) {
            PolicyValue.Option usual = value.usual;
            if (usual.equals(value.founders) && !option.equals(usual) && !option.isPrivileged()) {
                long before = visibleRows(affected);
                value.usual = option;
                value.founders = option;
                trials.run(callers.functions());
                if (visibleRows(affected) >= before || score(affected, test(affected)) < score(affected, met)) {
                    value.usual = usual;
                    value.founders = usual;
                    trials.run(callers.functions());
                } else {
                    value.isSwitch = true;
                }
            }
        }
    }

    private long visibleRows(List<Goal> goals) {
        return goals.stream()
                .filter(goal -> goal.command() == TableCommand.SELECT)
                .mapToLong(goal -> trials.count(become(goal.user()) + "select count(*) from "
                        + goal.table().name()))
                .sum();
    }

    private static Predicate<CodeFacts> reads(CallerInput input) {
        return code -> code.inputs().stream()
                .anyMatch(read -> read.word().equals(input.input().word()));
    }

    /** A table that policies search for bans or blocks gets rows for few users. */
    private void thinOut(TableRecipe recipe) {
        List<Goal> affected = goals(code -> code.tablesRead().contains(recipe.name()));
        if (recipe.filled
                && !recipes.isList(recipe)
                && recipes.graph.children(recipe.name()).isEmpty()) {
            List<Goal> missed = affected.stream()
                    .filter(goal -> !met.getOrDefault(goal, false))
                    .toList();
            if (improves(() -> "delete from " + recipe.name(), missed, affected)) {
                recipe.holders = TableRecipe.Holders.FEW_WHO_DO_NOT_CALL;
            }
        }
    }

    private List<Goal> goals(Predicate<CodeFacts> which) {
        return met.keySet().stream()
                .filter(goal -> which.test(facts(goal.table())))
                .toList();
    }

    private Map<Goal, Boolean> test(List<Goal> goals) {
        return goals.stream().collect(Collectors.toMap(goal -> goal, this::isMet));
    }

    /** Makes a change, and keeps it if it meets one of the missed goals and is better on the whole. */
    private boolean improves(Supplier<String> change, List<Goal> missed, List<Goal> affected) {
        if (missed.isEmpty() || probes > MOST_PROBES) {
            return false;
        }
        trials.run("savepoint change");
        // Many tables have the same policy, so a few goals from all over stand for the rest.
        int stride = 1 + missed.size() / MOST_GOALS_TO_TRY;
        if (trials.keep(change.get()).failure().isEmpty()
                && IntStream.range(0, missed.size())
                        .filter(i -> i % stride == probes % stride)
                        .boxed()
                        .toList()
                        .stream()
                        .map(missed::get)
                        .anyMatch(this::isMet)) {
            Map<Goal, Boolean> now = test(affected);
            if (score(affected, now) > score(affected, met)) {
                met.putAll(now);
                trials.run("release change");
                return true;
            }
        }
        trials.run("rollback to change; release change");
        return false;
    }

    private List<Dial> dials(Map<String, String> sizes) {
        List<Dial> dials = new ArrayList<>();
        for (CallerInput input : recipes.identity.inputs) {
            input.choice().ifPresent(value -> dials.add(new Dial(value, reads(input), callers::functions)));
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
        if (option.equals(option.isPrivileged() ? founders : usual)) {
            return false;
        }
        value.usual = option.isPrivileged() ? usual : option;
        value.founders = option.isPrivileged() || !founders.isPrivileged() ? option : founders;
        List<Goal> affected = goals(dial.matters());
        List<Goal> missed = affected.stream()
                .filter(goal -> !met.getOrDefault(goal, false)
                        && (goal.user() == USERS.get(0)
                                ? !value.founders.equals(founders)
                                : !value.usual.equals(usual)))
                .toList();
        if (improves(dial.statement(), missed, affected)) {
            return true;
        }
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
        probes++;
        return trials.peek(become(goal.user()) + "select exists (select from "
                        + goal.table().name()
                        + (goal.command() == TableCommand.SELECT ? "" : " where " + goal.condition()) + ")")
                .gave("t");
    }

    private String become(int user) {
        String settings = callers.variables().entrySet().stream()
                .filter(entry -> !idle.contains(entry.getKey()))
                .map(entry -> ", set_config(" + SqlText.literal(entry.getKey()) + ", i."
                        + SqlText.identifier(entry.getValue()) + ", true)")
                .collect(Collectors.joining());
        return "select 1" + settings + " from permbench.rows r, permbench.identity(r) i where r.n = " + user + ";"
                + (callers.switchesRoles()
                        ? ""
                        : request.logIn() + "set local role " + SqlText.identifier(request.role()) + ";");
    }
}
