package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import org.permbench.stats.Comparison;
import org.permbench.stats.Comparisons;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Figures;

/** The page's plots of intervals, for the runs of one size. */
final class ComparisonSection {
    private ComparisonSection() {}

    static List<Block> of(Comparisons comparisons, List<VariantRun> runs) {
        List<Block.Group> options = new ArrayList<>();
        comparisons.byPairing().forEach((pairing, all) -> {
            if (runs.contains(pairing.candidate())) {
                options.add(Block.Group.of(
                        Block.Layout.STACKED,
                        pairing.candidate().label() + " against " + pairing.referenceName(),
                        Chart.intervals(
                                "Change in p50 of " + ComparisonTables.caption(all) + ": " + Assessment.tally(all),
                                comparisons.threshold(),
                                estimates(all)),
                        ComparisonTables.table("", all)));
            }
        });
        return List.of(new Block.Choice("Comparison", options));
    }

    private static List<Chart.Estimate> estimates(List<Comparison> all) {
        List<String> rows =
                LatencySection.rows(all.stream().map(Comparison::load).toList());
        List<Chart.Estimate> estimates = new ArrayList<>();
        for (Comparison comparison : all) {
            estimates.add(new Chart.Estimate(
                    rows.get(estimates.size()),
                    comparison.p50(),
                    comparison.verdict().text(),
                    Figures.change(comparison.p50())));
        }
        return estimates;
    }
}
