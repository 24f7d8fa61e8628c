package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.result.QueryPlan;

/** Reads executed plans of one statement for what costs time, and for what they cannot show. */
final class PlanReview {
    private static final long MANY_CALLS = 10;
    private static final long MANY_ROWS = 500;

    /** Any lookup by key takes longer to plan than to run, and well under this. */
    private static final double NOTABLE_PLANNING_MS = 0.25;

    /** Built-in functions that policies ask who the user is. One such as auth.uid() is inlined into the first. */
    private static final Set<String> IDENTITY_FUNCTIONS = Set.of("current_setting", "pg_has_role");

    private final Queries queries;
    private final String statement;
    private final List<JsonNode> runs;
    private final JsonNode run;
    private final List<PlanNode> nodes;

    /** The plan's functions that are not built in, and whether each can hold statements. */
    private final Map<String, Boolean> userFunctions = new TreeMap<>();

    PlanReview(Queries queries, String statement, List<JsonNode> runs) throws SQLException {
        this.queries = queries;
        this.statement = statement;
        this.runs = runs;
        this.run = runs.get(runs.size() - 1);
        this.nodes = new PlanNode(run.path("Plan")).tree();
        Set<String> called = new TreeSet<>();
        nodes.forEach(node -> called.addAll(node.calls()));
        queries.query(
                        Resources.text(PlanReview.class, "user-functions.sql"),
                        row -> Map.entry(row.getString(1), row.getBoolean(2)),
                        called)
                .forEach(function -> userFunctions.put(function.getKey(), function.getValue()));
    }

    List<String> findings() throws SQLException {
        Set<String> findings = new LinkedHashSet<>();
        for (PlanNode node : nodes) {
            for (String policies : activePolicies(node)) {
                findings.addAll(underPolicy(node, policies));
            }
        }
        if (run.has("JIT")) {
            findings.add("The statement is compiled by JIT each time it runs ("
                    + run.path("JIT").path("Functions").asInt()
                    + " functions), which seldom pays for a short one. Compare with set.jit=off.");
        }
        double planning = least("Planning Time");
        double execution = least("Execution Time");
        if (planning > execution && planning >= NOTABLE_PLANNING_MS) {
            findings.add(String.format(
                    Locale.ROOT,
                    "Planning takes longer than execution: %.2f ms against %.2f ms. Compare with protocol=prepared.",
                    planning,
                    execution));
        }
        return List.copyOf(findings);
    }

    List<String> unseen() throws SQLException {
        List<String> unseen = new ArrayList<>();
        List<String> opaque = userFunctions.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
        if (!opaque.isEmpty()) {
            unseen.add("The plan does not show the statements inside " + listed(opaque)
                    + ". diagnose=true counts them where pg_stat_statements is available.");
        }
        if (!run.path("Triggers").isEmpty()) {
            unseen.add("The plan does not show the statements inside triggers and foreign key checks.");
        }
        for (PlanNode node : nodes) {
            if (node.text("Operation").matches("Insert|Update|Merge")
                    && !activePolicies(node).isEmpty()) {
                unseen.add("The plan does not show the policies that check new rows of " + table(node) + ".");
            }
        }
        if (queries.run("select current_setting('jit')::boolean and not pg_jit_available()")
                .contains("t")) {
            double threshold =
                    Double.parseDouble(queries.run("show jit_above_cost").get(0));
            boolean costly =
                    threshold >= 0 && run.path("Plan").path("Total Cost").asDouble() > threshold;
            unseen.add(
                    costly
                            ? QueryPlan.JIT_WOULD_START
                            : "This server has no JIT, so what JIT would cost on another could not be seen.");
        }
        return unseen;
    }

    private List<String> underPolicy(PlanNode scan, String policies) {
        List<String> findings = new ArrayList<>();
        Set<String> perRow = new TreeSet<>();
        if (scan.rowsExamined() >= MANY_CALLS) {
            perRow.addAll(PlanNode.callsIn(scan.text("Filter")));
        }
        scan.filterSubplans().stream()
                .flatMap(subplan -> subplan.tree().stream())
                .filter(node -> node.loops() >= MANY_CALLS)
                .forEach(node -> perRow.addAll(node.calls()));
        perRow.removeIf(name -> !isPolicyFunction(name, policies));
        if (!perRow.isEmpty()) {
            findings.add("A policy on " + table(scan) + " calls " + listed(perRow) + " for each row, on up to "
                    + scan.rowsExamined() + " rows here. Wrap a call that does not depend on the row in (select ...); "
                    + "otherwise compare the row with a set that is computed once.");
        }
        if (scan.text("Node Type").equals("Seq Scan") && scan.rowsExamined() >= MANY_ROWS) {
            findings.add("A sequential scan under a policy reads " + scan.rowsExamined() + " rows of " + table(scan)
                    + ". Index the columns that the policy compares, in a condition that an index can serve.");
        }
        return findings;
    }

    /** A function that neither the policy nor the statement names came from inlining one that the policy does. */
    private boolean isPolicyFunction(String name, String policies) {
        String bareName = name.substring(name.indexOf('.') + 1).toLowerCase(Locale.ROOT);
        return (userFunctions.containsKey(name) || IDENTITY_FUNCTIONS.contains(name))
                && (PlanNode.callsIn(policies).contains(name)
                        || !statement.toLowerCase(Locale.ROOT).contains(bareName));
    }

    private List<String> activePolicies(PlanNode node) throws SQLException {
        String table = node.text("Relation Name");
        return table.isEmpty()
                ? List.of()
                : queries.query(
                        Resources.text(PlanReview.class, "active-policies.sql"),
                        row -> row.getString(1),
                        node.text("Schema"),
                        table);
    }

    private double least(String time) {
        return runs.stream()
                .mapToDouble(each -> each.path(time).asDouble())
                .min()
                .orElseThrow();
    }

    private static String table(PlanNode node) {
        return node.text("Schema") + "." + node.text("Relation Name");
    }

    private static String listed(Collection<String> functions) {
        return functions.stream().map(name -> name + "()").collect(Collectors.joining(", "));
    }
}
