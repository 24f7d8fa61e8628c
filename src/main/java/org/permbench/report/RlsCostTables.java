package org.permbench.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.permbench.stats.Ratio;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;
import org.permbench.verdict.RlsCost;

/** The tables ranked by what row level security costs. */
final class RlsCostTables {
    static final String TITLE = "What RLS costs";
    static final String METHOD =
            "Each transaction under its policies, against the same rows read without them. The two took turns on one"
                    + " server. The cost is the ratio of their p50s, with its 95% interval.";

    private RlsCostTables() {}

    /** For each run, a row for each table, with its costliest workload. */
    static List<Block> ranking(List<VariantRun> runs) {
        return runs.stream()
                .<Block>map(run -> {
                    Set<String> seen = new HashSet<>();
                    return table(
                            TITLE + (runs.size() > 1 ? " on " + run.name() : "")
                                    + ": the costliest workload of each table",
                            RlsCost.of(run).stream()
                                    .filter(cost -> seen.add(cost.subject()))
                                    .toList(),
                            false);
                })
                .toList();
    }

    /** The ranking, and then every workload, folded away. */
    static List<Block> all(List<VariantRun> runs) {
        List<Block> blocks = new ArrayList<>(ranking(runs));
        runs.forEach(run -> blocks.add(Block.Group.of(
                Block.Layout.FOLDED,
                "Every workload" + (runs.size() > 1 ? " on " + run.name() : ""),
                table("", RlsCost.of(run), true))));
        return Block.shown(blocks);
    }

    /** As {@link #all}, with the method. */
    static List<Block> explained(List<VariantRun> runs) {
        List<Block> blocks = new ArrayList<>(all(runs));
        if (!blocks.isEmpty()) {
            blocks.add(0, new Block.Note(METHOD));
        }
        return blocks;
    }

    private static Table table(String caption, List<RlsCost> costs, boolean withMethod) {
        boolean sweep =
                costs.stream().map(cost -> cost.load().clients()).distinct().count() > 1;
        return Table.of(
                caption,
                List.of("Table", "Workload", "Clients", "With RLS ms", "Without ms", "Cost", "Without RLS it reads"),
                costs.stream()
                        .map(cost -> List.of(
                                Cell.of(cost.table()),
                                Cell.of(cost.load().workload()),
                                Cell.of(sweep ? String.valueOf(cost.load().clients()) : ""),
                                Cell.of(Figures.millis(cost.withMs())),
                                Cell.of(Figures.millis(cost.withoutMs())),
                                cost(cost.ratio()),
                                Cell.of(withMethod ? cost.method() : "")))
                        .toList());
    }

    private static Cell cost(Ratio ratio) {
        Ratio.Interval interval = ratio.interval();
        return new Cell(
                times(ratio.estimate()),
                interval == null ? "no interval" : times(interval.low()) + " to " + times(interval.high()),
                Cell.Tone.PLAIN);
    }

    private static String times(double ratio) {
        return (ratio < 1 ? Figures.decimals(ratio, 2) : Figures.brief(ratio)) + "x";
    }
}
