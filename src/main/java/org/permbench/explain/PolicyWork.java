package org.permbench.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RepeatedCalls;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.RowScope;
import org.permbench.policy.StoredTable;
import org.permbench.policy.UserFunction;
import org.permbench.result.PlanFinding;
import org.permbench.script.SqlPhrase;
import org.permbench.verdict.Figures;

/** Finds the work that policies repeat for each row, and the functions that take a statement's time. */
final class PolicyWork {
    private static final long MANY_CALLS = 10;
    private static final double NOTABLE_MS = 1;
    private static final double NOTABLE_SHARE = 0.5;

    private final PolicyCatalog catalog;
    private final FunctionProfile profile;
    private final Set<String> named = new HashSet<>();

    PolicyWork(PolicyCatalog catalog, FunctionProfile profile) {
        this.catalog = catalog;
        this.profile = profile;
    }

    List<PlanFinding> of(TableScan scan) {
        List<PlanFinding> findings = new ArrayList<>();
        for (RowPolicy policy : scan.policies()) {
            findings.addAll(calls(scan, policy));
            subquery(scan, policy).ifPresent(findings::add);
            unwrapped(policy.condition(), scan.table().row())
                    .flatMap(call -> catalog.targets(call).stream())
                    .filter(UserFunction::isVolatile)
                    .forEach(function -> findings.add(volatileFunction(policy, function)));
        }
        return findings;
    }

    /** The functions of policies and triggers that take most of the time, unless {@link #of} has named them. */
    List<PlanFinding> functionTime(List<StoredTable> tables) {
        Map<UserFunction, String> callers = new LinkedHashMap<>();
        for (StoredTable table : tables) {
            table.triggers().stream()
                    .flatMap(trigger -> catalog.functionsNamed(
                            SqlPhrase.of(trigger.function()).get(0).name()))
                    .forEach(function -> callers.putIfAbsent(function, "a trigger on " + table.name()));
            table.policies().stream()
                    .filter(RowPolicy::applies)
                    .forEach(policy -> catalog.calledIn(policy.conditions())
                            .forEach(function ->
                                    callers.putIfAbsent(function, "policy " + policy.name() + " on " + table.name())));
        }
        List<PlanFinding> findings = new ArrayList<>();
        callers.forEach((function, caller) -> profile.of(function)
                .filter(time -> time.totalMs() >= NOTABLE_MS && time.share() >= NOTABLE_SHARE)
                .filter(time -> named.add(function.name()))
                .ifPresent(time -> findings.add(new PlanFinding(
                        PlanFinding.Code.FUNCTION_TIME,
                        function.name(),
                        function.name() + "(), which " + caller + " calls, takes " + Figures.brief(time.totalMs())
                                + " ms" + spent(function)
                                + ". Start with the plans of its statements, in the report."))));
        return findings;
    }

    private List<PlanFinding> calls(TableScan scan, RowPolicy policy) {
        Set<String> repeated = Stream.concat(
                        scan.examined() >= MANY_CALLS
                                ? scan.main().condition("Filter").calls().stream()
                                : Stream.empty(),
                        loopedSubplans(scan)
                                .flatMap(subplan -> subplan.tree().stream())
                                .flatMap(PlanNode::calls))
                .map(call -> call.function().bareName())
                .collect(Collectors.toSet());
        RowScope row = scan.table().row();
        Map<String, PlanFinding> findings = new LinkedHashMap<>();
        for (SqlPhrase.Call call : RepeatedCalls.in(policy.condition(), row, catalog)) {
            List<UserFunction> targets = catalog.targets(call);
            String name = call.function().text();
            if (repeated.contains(call.function().bareName())
                    || (!targets.isEmpty() && isInlinedInto(repeated, targets))) {
                boolean constant = call.inParentheses().references().stream()
                        .noneMatch(token ->
                                row.isColumn().test(token) || token.name().size() > 1);
                named.add(name);
                findings.putIfAbsent(
                        name,
                        new PlanFinding(
                                PlanFinding.Code.PER_ROW_CALL,
                                scan.table().name(),
                                scan.subject(List.of(policy)) + " calls " + name + "() for each of "
                                        + Figures.count(scan.examined(), "row")
                                        + targets.stream()
                                                .findFirst()
                                                .map(this::spent)
                                                .orElse("") + ". "
                                        + (constant
                                                ? "The call does not depend on the row, so wrap it in (select ...)."
                                                : "The call depends on the row, so (select ...) cannot help."
                                                        + " Compare the row with a set that is computed once.")));
            }
        }
        return List.copyOf(findings.values());
    }

    /** The plan then has the calls of the function's body in place of its name. */
    private boolean isInlinedInto(Set<String> repeated, List<UserFunction> targets) {
        return targets.stream()
                        .anyMatch(function -> function.language().equals("sql")
                                && profile.of(function).isEmpty())
                && catalog.reachedFrom(targets).stream()
                        .flatMap(function -> function.source().calls().stream())
                        .filter(call -> RepeatedCalls.isCostly(call, catalog))
                        .anyMatch(call -> repeated.contains(call.function().bareName()));
    }

    private Optional<PlanFinding> subquery(TableScan scan, RowPolicy policy) {
        Set<String> looped = loopedSubplans(scan)
                .flatMap(subplan -> subplan.tree().stream())
                .flatMap(node -> catalog.tablesNamed(node.relation()))
                .map(StoredTable::root)
                .collect(Collectors.toSet());
        return policy.condition()
                .nested()
                .filter(part -> part.isQuery() && scan.table().row().isIn(part))
                .flatMap(query -> catalog.namedIn(query).stream())
                .filter(table -> looped.contains(table.root()))
                .findFirst()
                .map(
                        table -> new PlanFinding(
                                PlanFinding.Code.PER_ROW_SUBQUERY,
                                scan.table().name(),
                                scan.subject(List.of(policy)) + " runs its subquery on " + table.name()
                                        + " for each of "
                                        + Figures.count(scan.examined(), "row")
                                        + ". Compare the row with a set that is computed once: column = any (array(select ...))."));
    }

    private static Stream<PlanNode> loopedSubplans(TableScan scan) {
        return scan.main().filterSubplans().stream().filter(subplan -> subplan.loops() >= MANY_CALLS);
    }

    /** A call that is alone in a subquery runs once, however its function is marked. */
    private static Stream<SqlPhrase.Call> unwrapped(SqlPhrase condition, RowScope row) {
        List<SqlPhrase.Call> calls = new ArrayList<>(condition.calls());
        condition
                .nested()
                .filter(part -> part.isQuery() && !part.has("from") && !row.isIn(part))
                .flatMap(part -> part.calls().stream())
                .forEach(calls::remove);
        return calls.stream();
    }

    private PlanFinding volatileFunction(RowPolicy policy, UserFunction function) {
        return new PlanFinding(
                PlanFinding.Code.VOLATILE_FUNCTION,
                function.name(),
                function.name() + "(), which policy " + policy.name() + " on " + policy.table()
                        + " calls, is volatile, so no index can be searched with its result. "
                        + catalog.sideEffect(SqlPhrase.of(function.name() + "()"))
                                .map(effect -> "It " + effect + ". Move that out of the policy, and mark it stable.")
                                .orElse(
                                        "It only reads, so mark it stable, unless it must see what the statement itself writes."));
    }

    private String spent(UserFunction function) {
        return profile.of(function)
                .map(time -> " (" + Figures.count(time.calls(), "call") + ", " + Math.round(100 * time.share())
                        + "% of the statement's time)")
                .orElse("");
    }
}
