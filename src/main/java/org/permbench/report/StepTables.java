package org.permbench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.Status;
import org.permbench.stats.Series;
import org.permbench.stats.SeriesKey;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;
import org.permbench.verdict.StepStatus;

/** The tables of latency and throughput. */
final class StepTables {
    private StepTables() {}

    /** Every step of one run. */
    static Table figures(VariantRun run) {
        boolean withBest = SeedTables.hasFacts(run);
        List<List<Cell>> rows = new ArrayList<>();
        for (Series series : run.series()) {
            List<Cell> row = new ArrayList<>(load(series.load()));
            row.addAll(Cell.row(
                    withBest ? Figures.millis(series.bestMs()) : "",
                    Figures.millis(series.p50Ms()),
                    Figures.millis(series.p95Ms()),
                    Figures.millis(series.p99Ms()),
                    Figures.brief(series.tps()),
                    Figures.exact(series.budgetMs())));
            row.add(status(series));
            rows.add(row);
        }
        int rounds = ConditionTables.rounds(run);
        return Table.of(
                run.label() + " at " + run.size().text() + (rounds > 1 ? ", medians of " + rounds + " rounds" : ""),
                List.of(
                        "Workload",
                        "Clients",
                        "Rate",
                        "Best ms",
                        "p50 ms",
                        "p95 ms",
                        "p99 ms",
                        "tps",
                        "Budget ms",
                        "Status"),
                rows);
    }

    /** The cells under Workload, Clients and Rate. */
    static List<Cell> load(SeriesKey load) {
        return Cell.row(load.workload(), String.valueOf(load.clients()), Figures.exact(load.rate()));
    }

    static Cell status(Series series) {
        StepStatus status = StepStatus.of(series);
        Cell.Tone tone =
                switch (series.status()) {
                    case OK -> Cell.Tone.GOOD;
                    case UNBUDGETED -> Cell.Tone.PLAIN;
                    default -> Cell.Tone.WARN;
                };
        return new Cell(status.word(), String.join(", ", status.marks()), series.fails() ? Cell.Tone.BAD : tone);
    }

    /** The loads of some runs, each once, with those of a workload together. */
    static List<SeriesKey> loads(List<VariantRun> runs) {
        List<SeriesKey> loads = runs.stream()
                .flatMap(run -> run.series().stream())
                .map(Series::load)
                .distinct()
                .toList();
        List<String> workloads =
                loads.stream().map(SeriesKey::workload).distinct().toList();
        return loads.stream()
                .sorted(Comparator.comparingInt(load -> workloads.indexOf(load.workload())))
                .toList();
    }

    /** The runs of one size side by side. */
    static Table matrix(List<VariantRun> runs) {
        List<String> titles = new ArrayList<>(List.of("Workload", "Clients", "Rate", "Budget ms"));
        runs.forEach(run -> titles.add(run.label()));
        List<List<Cell>> rows = new ArrayList<>();
        for (SeriesKey load : loads(runs).stream().filter(each -> !each.trial()).toList()) {
            List<Series> all =
                    runs.stream().flatMap(run -> run.series(load).stream()).toList();
            double best = all.stream()
                    .filter(Series::sound)
                    .mapToDouble(series -> Objects.requireNonNull(series.p50Ms()))
                    .min()
                    .orElse(0);
            List<Cell> row = new ArrayList<>(load(load));
            row.add(Cell.of(all.stream()
                    .map(series -> Figures.exact(series.budgetMs()))
                    .filter(budget -> !budget.isEmpty())
                    .distinct()
                    .collect(Collectors.joining(", "))));
            runs.forEach(run -> row.add(
                    run.series(load).map(series -> against(series, best)).orElse(Cell.EMPTY)));
            rows.add(row);
        }
        return Table.of(
                "p50 / p95 in ms at " + runs.get(0).size().text() + ", and the ratio to the best p50", titles, rows);
    }

    private static Cell against(Series series, double bestMs) {
        Cell status = status(series);
        Double p50 = series.p50Ms();
        if (p50 == null || !series.sound()) {
            return status;
        }
        boolean held = series.status() == Status.OK || series.status() == Status.UNBUDGETED;
        String aside = Stream.of(
                        bestMs > 0 ? Figures.decimals(p50 / bestMs, 2) + "x" : "",
                        held ? "" : status.text(),
                        status.aside())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        Cell.Tone tone = !held ? status.tone() : p50 <= bestMs ? Cell.Tone.BEST : Cell.Tone.PLAIN;
        return new Cell(Figures.brief(p50) + " / " + Figures.brief(series.p95Ms()), aside, tone);
    }
}
