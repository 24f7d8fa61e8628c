package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.QueryPlan;
import org.permbench.result.Status;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** A workload's plan, with what happens inside its functions. */
final class PlanBlocks {
    private static final int MOST_FUNCTIONS = 12;

    private PlanBlocks() {}

    static Block of(String title, QueryPlan plan) {
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Items(
                        "",
                        Stream.concat(plan.findings().stream(), plan.unseen().stream())
                                .toList()),
                new Block.Code(plan.statement()),
                new Block.Code(plan.plan()),
                functions(plan)));
        for (QueryPlan.NestedStatement nested : plan.nested()) {
            blocks.add(new Block.Note(
                    (nested.function().isEmpty() ? "The check of a foreign key" : "Inside " + nested.function()) + ", "
                            + Figures.millis(nested.meanMs()) + " ms each time:"));
            blocks.add(new Block.Code((nested.statement() + "\n\n" + nested.plan()).strip()));
        }
        return new Block.Group(Block.Layout.FOLDED, title, blocks);
    }

    /** The plans of the workloads that missed their budget. */
    static List<Block> overBudget(List<VariantRun> runs) {
        List<Block> blocks = new ArrayList<>();
        for (VariantRun run : runs) {
            Set<String> missed = run.series().stream()
                    .filter(series ->
                            series.status() == Status.OVER && !series.load().trial())
                    .map(series -> series.load().workload())
                    .collect(Collectors.toSet());
            run.result().inspections().plans().stream()
                    .filter(plan -> missed.contains(plan.workload()))
                    .forEach(plan ->
                            blocks.add(of(plan.workload() + (runs.size() == 1 ? "" : " on " + run.name()), plan)));
        }
        return blocks;
    }

    private static Table functions(QueryPlan plan) {
        return Table.of(
                "Time in functions, in one run of the statement",
                List.of("Function", "Marked", "Calls", "Total ms", "Own ms", "Share"),
                plan.functions().stream()
                        .limit(MOST_FUNCTIONS)
                        .map(time -> Cell.row(
                                time.name(),
                                time.volatility(),
                                Figures.whole(time.calls()),
                                Figures.millis(time.totalMs()),
                                Figures.millis(time.selfMs()),
                                Figures.percent(time.share())))
                        .toList());
    }
}
