package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.permbench.jdbc.Queries;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.StoredTable;
import org.permbench.policy.UserFunction;
import org.permbench.result.PlanFinding;
import org.permbench.result.QueryPlan;
import org.permbench.script.SqlPhrase;
import org.permbench.verdict.Figures;

/** Reads the executed plans of one statement for what costs time, and for what they cannot show. */
final class PlanReview {
    /** Any lookup by key takes longer to plan than to run, and well under this. */
    private static final double NOTABLE_PLANNING_MS = 0.25;

    final FunctionProfile profile = new FunctionProfile();

    private final OwnerSession session;
    private final ExplainedStatement statement;
    private final PolicyCatalog catalog;
    private final List<PlanNode> nodes;
    private final List<TableScan> scans;

    /** The tables that the statement writes. */
    private final List<StoredTable> written;

    /** The functions in the plan that can hold statements. */
    private final List<UserFunction> opaque;

    private final boolean jitMissing;
    private final boolean jitCost;

    /** {@code mayProfile} says that the session has the statement's identity, and may load a module. */
    PlanReview(OwnerSession session, ExplainedStatement statement, PolicyCatalog catalog, boolean mayProfile)
            throws SQLException {
        this.session = session;
        this.statement = statement;
        this.catalog = catalog;
        nodes = statement.nodes();
        scans = TableScan.in(statement.run(), catalog, statement.bound);
        written = nodes.stream()
                .filter(node -> !node.isScan())
                .flatMap(node -> catalog.tablesNamed(node.relation()))
                .toList();
        opaque = nodes.stream()
                .flatMap(PlanNode::calls)
                .flatMap(call -> catalog.targets(call).stream())
                .filter(UserFunction::holdsStatements)
                .distinct()
                .toList();
        Queries queries = session.queries();
        jitMissing = queries.run("select current_setting('jit')::boolean and not pg_jit_available()")
                .contains("t");
        double threshold = Double.parseDouble(queries.run("show jit_above_cost").get(0));
        jitCost = threshold >= 0
                && statement.run().path("Plan").path("Total Cost").asDouble() > threshold;
        if (mayProfile && !(opaque.isEmpty() && written.isEmpty())) {
            profile.measure(session, statement);
        }
    }

    List<PlanFinding> findings() {
        boolean jit = statement.run().has("JIT");
        List<PlanFinding> findings =
                new ArrayList<>(StaleStatistics.in(nodes, catalog, jit || (jitMissing && jitCost)));
        Optional<PlanFinding> generic = statement.custom.flatMap(this::genericPlan);
        generic.ifPresent(findings::add);
        PolicyWork work = new PolicyWork(catalog, profile);
        LeakyConditions leaky = new LeakyConditions(session, catalog);
        for (TableScan scan : scans) {
            findings.addAll(ofScan(
                    scan,
                    work,
                    policyReading(scan).map(policy -> "policy " + policy.name() + " on " + policy.table()),
                    () -> leaky.inStatement(scan, statement),
                    generic.isPresent()));
        }
        for (FunctionProfile.Inner inner : profile.statements.orElse(List.of())) {
            String place = inner.function().isEmpty() ? "the check of a foreign key" : inner.function();
            for (TableScan scan :
                    TableScan.in(inner.explained(), catalog, runsAsCaller(inner) ? statement.bound : Set.of())) {
                findings.addAll(
                        ofScan(scan, work, Optional.of(place), () -> leaky.inPlan(scan, inner.explained()), false));
            }
        }
        findings.addAll(
                work.functionTime(Stream.concat(written.stream(), scans.stream().map(TableScan::table))
                        .toList()));
        if (jit) {
            findings.add(new PlanFinding(
                    PlanFinding.Code.JIT,
                    "",
                    "The statement is compiled by JIT each time it runs ("
                            + statement.run().path("JIT").path("Functions").asInt()
                            + " functions), which seldom pays for a short one. Compare with set.jit=off."));
        }
        planning().ifPresent(findings::add);
        return findings.stream().distinct().toList();
    }

    List<String> unseen() {
        List<String> unseen = new ArrayList<>();
        if (profile.statements.isEmpty()) {
            String remedy = " That takes a superuser's own connection, and the module auto_explain.";
            if (!opaque.isEmpty()) {
                unseen.add(
                        "The plan does not show the statements inside " + UserFunction.listed(opaque) + "." + remedy);
            }
            if (!statement.run().path("Triggers").isEmpty()) {
                unseen.add("The plan does not show the statements inside triggers and foreign key checks." + remedy);
            }
        }
        nodes.stream()
                .filter(node -> node.text("Operation").matches("Insert|Update|Merge"))
                .flatMap(node -> catalog.tablesNamed(node.relation()))
                .filter(table -> statement.bound.contains(table.name()))
                .forEach(table ->
                        unseen.add("The plan does not show the policies that check new rows of " + table.name() + "."));
        if (jitMissing) {
            unseen.add(
                    jitCost
                            ? QueryPlan.JIT_WOULD_START
                            : "This server has no JIT, so what JIT would cost on another could not be seen.");
        }
        return unseen;
    }

    /**
     * A blocked index is the whole cause, and any advice to add one would be wrong beside it.
     *
     * @param lookupIn the policy or function that the scan is a part of
     * @param explained whether another finding accounts for the rows that it discards
     */
    private List<PlanFinding> ofScan(
            TableScan scan,
            PolicyWork work,
            Optional<String> lookupIn,
            Supplier<Optional<PlanFinding>> blockedIndex,
            boolean explained) {
        List<PlanFinding> findings = new ArrayList<>(work.of(scan));
        boolean wastefulUnderPolicy = !scan.policies().isEmpty() && scan.isWasteful(false);
        Optional<PlanFinding> blocked = wastefulUnderPolicy ? blockedIndex.get() : Optional.empty();
        blocked.ifPresent(findings::add);
        if (blocked.isEmpty()) {
            WastedScans wasted = new WastedScans(catalog);
            lookupIn.filter(place -> scan.isWasteful(true))
                    .flatMap(place -> wasted.lookup(scan, place))
                    .ifPresent(findings::add);
            if (wastefulUnderPolicy) {
                findings.addAll(wasted.underPolicies(scan, explained || !findings.isEmpty()));
            }
        }
        return findings;
    }

    /** The check of a foreign key does not, and nothing does below a security definer function. */
    private boolean runsAsCaller(FunctionProfile.Inner inner) {
        return !inner.functions().isEmpty()
                && !inner.explained().path("Query Text").asText().contains("FOR KEY SHARE OF x")
                && inner.functions().stream()
                        .flatMap(name -> Stream.concat(
                                catalog.functionsNamed(List.of(name)),
                                catalog.functionsNamed(SqlPhrase.of(name).get(0).name())))
                        .noneMatch(UserFunction::definer);
    }

    /** The policy whose subquery a scan belongs to. */
    private Optional<RowPolicy> policyReading(TableScan scan) {
        return scans.stream()
                .filter(other -> scan.main().inSubquery())
                .flatMap(other -> other.policies().stream())
                .filter(policy -> catalog.tablesBehind(policy.condition())
                        .contains(scan.table().root()))
                .findFirst();
    }

    private Optional<PlanFinding> genericPlan(JsonNode custom) {
        List<String> timed = steps(nodes);
        List<String> other = steps(PlanNode.top(custom).tree());
        if (timed.equals(other)) {
            return Optional.empty();
        }
        double timedMs = statement.leastMs("Execution Time");
        double otherMs = custom.path("Execution Time").asDouble();
        return Optional.of(new PlanFinding(
                PlanFinding.Code.GENERIC_PLAN,
                "",
                "The prepared statement runs with its generic plan, and the custom plan for these values differs: "
                        + own(timed, other) + " in " + Figures.brief(timedMs) + " ms, against " + own(other, timed)
                        + " in "
                        + Figures.brief(otherMs) + " ms. Compare with set.plan_cache_mode=force_custom_plan,"
                        + " or write the value that decides it into the statement."));
    }

    private static List<String> steps(List<PlanNode> nodes) {
        return nodes.stream().map(PlanNode::title).toList();
    }

    private static String own(List<String> steps, List<String> others) {
        List<String> own = steps.stream()
                .filter(step -> !others.contains(step))
                .distinct()
                .limit(3)
                .toList();
        return own.isEmpty() ? Figures.count(steps.size(), "step") : String.join(", ", own);
    }

    private Optional<PlanFinding> planning() {
        double planning = statement.leastMs("Planning Time");
        double execution = statement.leastMs("Execution Time");
        return planning > execution && planning >= NOTABLE_PLANNING_MS
                ? Optional.of(new PlanFinding(
                        PlanFinding.Code.PLANNING,
                        "",
                        String.format(
                                Locale.ROOT,
                                "Planning takes longer than execution: %.2f ms against %.2f ms. Compare with %s.",
                                planning,
                                execution,
                                statement.prepared ? "set.plan_cache_mode=force_generic_plan" : "protocol=prepared")))
                : Optional.empty();
    }
}
