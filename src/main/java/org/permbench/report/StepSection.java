package org.permbench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Latency;
import org.permbench.result.StepDetail;
import org.permbench.result.StepResult;
import org.permbench.stats.Series;
import org.permbench.stats.SeriesKey;
import org.permbench.stats.VariantRun;

/** The page's close view of one step at a time, for the runs of one size. */
final class StepSection {
    private static final double[] PERCENTILES = {
        1, 10, 25, 50, 65, 75, 85, 90, 93, 95, 97, 98, 99, 99.5, 99.8, 99.9, 99.95, 99.99
    };
    private static final Chart.Axis SECOND = new Chart.Axis("second", "linear");

    private StepSection() {}

    static List<Block> of(List<VariantRun> runs) {
        List<Block.Group> options = new ArrayList<>();
        for (SeriesKey load : StepTables.loads(runs)) {
            Map<String, Series> variants = new LinkedHashMap<>();
            runs.forEach(run -> run.series(load).ifPresent(series -> variants.put(run.label(), series)));
            options.add(step(load, variants));
        }
        return List.of(new Block.Choice("Step", options));
    }

    private static Block.Group step(SeriesKey load, Map<String, Series> variants) {
        Double budget = variants.values().iterator().next().budgetMs();
        return Block.Group.of(
                Block.Layout.STACKED,
                load.text(),
                StepDetailTables.usage(load.text(), variants),
                Block.Group.of(
                        Block.Layout.SIDE_BY_SIDE,
                        "",
                        Chart.lines(
                                "Latency by percentile",
                                new Chart.Axis("percentile", "nines"),
                                new Chart.Axis("ms", "log"),
                                lines(variants, StepSection::percentiles),
                                budget),
                        Chart.lines(
                                "Transactions in each second",
                                SECOND,
                                new Chart.Axis("transactions", "linear"),
                                lines(variants, series -> timeline(series, second -> (double) second.transactions())),
                                null),
                        Chart.lines(
                                "p95 in each second",
                                SECOND,
                                new Chart.Axis("ms", "linear"),
                                lines(variants, series -> timeline(series, StepDetail.Second::p95Ms)),
                                null)),
                WaitChart.of("Wait events", variants),
                StepDetailTables.statements(variants),
                Block.Group.of(Block.Layout.FOLDED, "pg_stat_statements", StepDetailTables.serverStatements(variants)));
    }

    private static List<Chart.Line> lines(Map<String, Series> variants, Function<Series, List<Chart.Point>> points) {
        return variants.entrySet().stream()
                .map(entry -> new Chart.Line(entry.getKey(), points.apply(entry.getValue()), null))
                .toList();
    }

    /** As far into the tail as the samples reach. */
    private static List<Chart.Point> percentiles(Series series) {
        Histogram all = new Histogram(3);
        series.rounds().forEach(step -> step.latency().decode().ifPresent(all::add));
        return Arrays.stream(PERCENTILES)
                .filter(percentile -> all.getTotalCount() * (100 - percentile) >= 100)
                .mapToObj(percentile -> new Chart.Point(percentile, Latency.millis(all, percentile)))
                .toList();
    }

    /** Without a last second that the window only began, which would look like a collapse. */
    private static List<Chart.Point> timeline(Series series, Function<StepDetail.Second, @Nullable Double> figure) {
        StepResult step = series.typical();
        return step.detail().timeline().stream()
                .filter(second -> second.second() == 0 || second.second() + 0.98 <= step.seconds())
                .map(second -> new Chart.Point(second.second() + 1, figure.apply(second)))
                .toList();
    }
}
