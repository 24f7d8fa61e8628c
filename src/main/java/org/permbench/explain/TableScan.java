package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.StoredTable;
import org.permbench.verdict.Figures;

/**
 * The nodes of a plan that read one table: several if it has partitions.
 *
 * @param policies those that filter it; none if RLS does not bind the role there
 */
record TableScan(StoredTable table, List<PlanNode> nodes, List<RowPolicy> policies) {
    private static final long MANY_ROWS = 500;

    /** A lookup is made again and again, so fewer rows matter. */
    private static final long MANY_ROWS_FOR_LOOKUP = 100;

    private static final long DISCARDED_FOR_EACH_KEPT = 9;

    /** {@code bound} names the tables whose policies apply. */
    static List<TableScan> in(JsonNode explained, PolicyCatalog catalog, Set<String> bound) {
        List<PlanNode> all = PlanNode.top(explained).tree();
        Map<List<Object>, TableScan> scans = new LinkedHashMap<>();
        for (PlanNode node : all.stream().filter(PlanNode::isScan).toList()) {
            catalog.tablesNamed(node.relation()).findFirst().ifPresent(own -> {
                StoredTable table = bound.contains(own.name()) && !bound.contains(own.root())
                        ? own
                        : catalog.table(own.root()).orElse(own);
                String command = node.inSubquery()
                        ? "select"
                        : all.stream()
                                .filter(other -> other.relation().equals(List.of(table.schema(), table.bareName())))
                                .map(other -> other.text("Operation").toLowerCase(Locale.ROOT))
                                .filter(operation -> operation.matches("update|delete"))
                                .findFirst()
                                .orElse("select");
                scans.computeIfAbsent(
                                List.of(table.name(), node.inSubquery()),
                                key -> new TableScan(
                                        table,
                                        new ArrayList<>(),
                                        bound.contains(table.name()) ? table.filtering(command) : List.of()))
                        .nodes()
                        .add(node);
            });
        }
        return List.copyOf(scans.values());
    }

    /** The node that reads most. */
    PlanNode main() {
        return Collections.max(nodes, Comparator.comparingLong(PlanNode::rowsExamined));
    }

    long examined() {
        return nodes.stream().mapToLong(PlanNode::rowsExamined).sum();
    }

    long kept() {
        return nodes.stream().mapToLong(PlanNode::rowsKept).sum();
    }

    /** Whether it reads many rows each time, and discards nearly all of them. */
    boolean isWasteful(boolean lookup) {
        // The loops of a parallel scan share one pass over the table.
        long passes = main().json().path("Parallel Aware").asBoolean() ? 1 : Math.max(1, main().loops());
        return examined() / passes >= (lookup ? MANY_ROWS_FOR_LOOKUP : MANY_ROWS)
                && examined() - kept() >= DISCARDED_FOR_EACH_KEPT * kept();
    }

    /** Such as {@code reads 50,000 rows of public.notes to keep 51}. */
    String waste() {
        return "reads " + Figures.count(examined(), "row") + " of " + table.name() + " to keep "
                + Figures.whole(kept());
    }

    /** Such as {@code Policy own on public.notes}. */
    String subject(List<RowPolicy> some) {
        return "P" + RowPolicy.listed(some).substring(1) + " on " + table.name();
    }
}
