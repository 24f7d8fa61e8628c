package org.permbench.explain;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.permbench.policy.PolicyCatalog;
import org.permbench.result.PlanFinding;
import org.permbench.verdict.Figures;

/** Names the tables whose statistics are missing or out of date, where the plan shows that it matters. */
final class StaleStatistics {
    private static final double FAR_OFF = 10;
    private static final double MANY_ROWS = 500;

    /** A little above the share of changed rows at which autovacuum analyzes a table. */
    private static final double STALE_SHARE = 0.2;

    private StaleStatistics() {}

    /** {@code jit} says that the estimated cost starts JIT, or would on a server that has it. */
    static List<PlanFinding> in(List<PlanNode> nodes, PolicyCatalog catalog, boolean jit) {
        Map<String, PlanFinding> findings = new LinkedHashMap<>();
        for (PlanNode node :
                nodes.stream().filter(node -> node.isScan() && node.loops() > 0).toList()) {
            double expected = Math.max(1, node.json().path("Plan Rows").asDouble());
            double found = Math.max(1, node.json().path("Actual Rows").asDouble());
            boolean stoppedEarly = node.inSubquery()
                    || node.ancestry().anyMatch(above -> above.text("Node Type").equals("Limit"));
            boolean farOff = Math.max(expected, found) >= MANY_ROWS / FAR_OFF
                    && (found >= FAR_OFF * expected || (expected >= FAR_OFF * found && !stoppedEarly));
            catalog.tablesNamed(node.relation())
                    .filter(table -> table.analyzed()
                            ? table.changedRows() > STALE_SHARE * table.rows() + MANY_ROWS / FAR_OFF && (farOff || jit)
                            : farOff || jit || node.rowsExamined() >= MANY_ROWS)
                    .forEach(table -> findings.putIfAbsent(
                            table.root(),
                            new PlanFinding(
                                    PlanFinding.Code.STATISTICS,
                                    table.root(),
                                    (table.analyzed()
                                                    ? "The statistics of " + table.name() + " are stale: "
                                                            + Figures.count(Math.round(table.changedRows()), "row")
                                                            + " changed since they were taken."
                                                    : table.name() + " has no statistics.")
                                            + (farOff
                                                    ? " The planner expected "
                                                            + Figures.count(Math.round(expected), "row")
                                                            + ", and there were "
                                                            + Figures.whole(Math.round(node.json()
                                                                    .path("Actual Rows")
                                                                    .asDouble()))
                                                            + "."
                                                    : "")
                                            + (jit ? " The estimated cost is high enough to start JIT." : "")
                                            + " Run ANALYZE " + table.root() + ", or give the phase vacuum = true.")));
        }
        return List.copyOf(findings.values());
    }
}
