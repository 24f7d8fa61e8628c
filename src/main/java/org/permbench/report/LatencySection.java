package org.permbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.permbench.stats.Series;
import org.permbench.stats.SeriesKey;
import org.permbench.stats.VariantRun;

/** The page's latencies against their budgets, for the runs of one size. */
final class LatencySection {
    private static final int MAX_ROWS = 30;

    private LatencySection() {}

    static List<Block> of(List<VariantRun> runs) {
        if (runs.size() == 1) {
            return List.of(chart(runs), StepTables.figures(runs.get(0)), Remarks.notes(runs));
        }
        List<Block.Group> each = runs.stream()
                .map(run -> Block.Group.of(Block.Layout.STACKED, run.label(), StepTables.figures(run)))
                .toList();
        Table matrix = StepTables.matrix(runs);
        Block.Layout layout = matrix.blank() ? Block.Layout.STACKED : Block.Layout.FOLDED;
        return List.of(
                chart(runs),
                matrix,
                Remarks.notes(runs),
                Block.Group.of(layout, "p99 and throughput", new Block.Choice("Variant", each)));
    }

    private static Chart chart(List<VariantRun> runs) {
        List<SeriesKey> loads = charted(runs);
        List<Chart.Range> ranges = new ArrayList<>();
        for (VariantRun run : runs) {
            for (int row = 0; row < loads.size(); row++) {
                Series series = run.series(loads.get(row)).orElse(null);
                Double p50 = series == null ? null : series.p50Ms();
                Double p95 = series == null ? null : series.p95Ms();
                if (series != null && series.sound() && p50 != null && p95 != null && p50 > 0) {
                    ranges.add(new Chart.Range(row, run.label(), p50, p95, series.budgetMs()));
                }
            }
        }
        List<String> pressures =
                loads.stream().map(SeriesKey::pressure).distinct().toList();
        return Chart.ranges(
                "From p50 (dot) to p95, against the budget" + (pressures.size() == 1 ? ", at " + pressures.get(0) : ""),
                rows(loads),
                ranges);
    }

    /** Short names for loads: the clients and rate only where they differ. */
    static List<String> rows(List<SeriesKey> loads) {
        boolean alike = loads.stream().map(SeriesKey::pressure).distinct().count() == 1;
        return loads.stream().map(load -> alike ? load.workload() : load.text()).toList();
    }

    /** Every load, or of a long sweep each workload's last load with an enforced budget, or else its first. */
    private static List<SeriesKey> charted(List<VariantRun> runs) {
        List<SeriesKey> loads =
                StepTables.loads(runs).stream().filter(load -> !load.trial()).toList();
        if (loads.size() <= MAX_ROWS) {
            return loads;
        }
        Map<String, SeriesKey> chosen = new LinkedHashMap<>();
        for (SeriesKey load : loads) {
            boolean enforced = runs.stream()
                    .flatMap(run -> run.series(load).stream())
                    .anyMatch(series -> series.rounds().get(0).verdict().enforced());
            if (enforced || !chosen.containsKey(load.workload())) {
                chosen.put(load.workload(), load);
            }
        }
        return List.copyOf(chosen.values());
    }
}
