package org.permbench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.stats.Series;
import org.permbench.stats.Sweep;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** The page's throughput and p95 against clients or rate, for the runs of one size. */
final class LoadSection {
    private static final Chart.Axis CLIENTS = new Chart.Axis("clients", "clients");
    private static final Chart.Axis RATE = new Chart.Axis("rate asked for, per second", "linear");
    private static final Chart.Axis TPS = new Chart.Axis("tps", "linear");
    private static final Chart.Axis P95 = new Chart.Axis("ms", "log");

    private LoadSection() {}

    /** One variant's steps along an axis. */
    private record Curve(
            String label, List<Series> points, @Nullable Series knee) {}

    static List<Block> of(List<VariantRun> runs) {
        Map<String, List<Curve>> sweeps = new LinkedHashMap<>();
        Map<String, List<Curve>> rates = new LinkedHashMap<>();
        for (VariantRun run : runs) {
            for (Sweep sweep : Sweep.of(run)) {
                sweeps.computeIfAbsent(sweep.workload(), key -> new ArrayList<>())
                        .add(new Curve(run.label(), sweep.points(), sweep.knee().orElse(null)));
            }
            openLoops(run).forEach((name, points) -> {
                if (points.size() > 1) {
                    List<Series> sorted = points.stream()
                            .sorted(Comparator.comparingDouble(LoadSection::x))
                            .toList();
                    rates.computeIfAbsent(name, key -> new ArrayList<>()).add(new Curve(run.label(), sorted, null));
                }
            });
        }
        List<Block.Group> workloads = new ArrayList<>();
        sweeps.forEach((name, curves) -> workloads.add(charts(name, CLIENTS, curves)));
        rates.forEach((name, curves) -> workloads.add(charts(name, RATE, curves)));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Choice("Workload", workloads)));
        blocks.addAll(LoadTables.of(runs));
        return blocks;
    }

    private static Map<String, List<Series>> openLoops(VariantRun run) {
        return run.series().stream()
                .filter(series -> series.load().rate() != null && series.sound())
                .collect(Collectors.groupingBy(
                        series -> series.load().workload() + " by rate, "
                                + Figures.count(series.load().clients(), "client"),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private static Block.Group charts(String name, Chart.Axis x, List<Curve> curves) {
        Double budget = curves.get(0).points().get(0).budgetMs();
        List<Block.Group> waits = new ArrayList<>();
        for (Curve curve : curves) {
            Map<String, Series> rows = new LinkedHashMap<>();
            curve.points().forEach(point -> rows.put(point.load().pressure(), point));
            waits.add(Block.Group.of(Block.Layout.STACKED, curve.label(), WaitChart.of(name + ": wait events", rows)));
        }
        return Block.Group.of(
                Block.Layout.STACKED,
                name,
                Block.Group.of(
                        Block.Layout.SIDE_BY_SIDE,
                        "",
                        Chart.lines(name + ": throughput", x, TPS, lines(curves, Series::tps), null),
                        Chart.lines(name + ": p95", x, P95, lines(curves, Series::p95Ms), budget)),
                new Block.Choice("Variant", waits));
    }

    private static List<Chart.Line> lines(List<Curve> curves, Function<Series, @Nullable Double> figure) {
        Function<Series, Chart.Point> point = series -> new Chart.Point(x(series), figure.apply(series));
        return curves.stream()
                .map(curve -> new Chart.Line(
                        curve.label(),
                        curve.points().stream().map(point).toList(),
                        curve.knee() == null ? null : point.apply(curve.knee())))
                .toList();
    }

    private static double x(Series series) {
        Double rate = series.load().rate();
        return rate == null ? series.load().clients() : rate;
    }
}
