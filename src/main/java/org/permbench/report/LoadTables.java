package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.permbench.result.Median;
import org.permbench.result.StepDetail;
import org.permbench.stats.HighestRate;
import org.permbench.stats.Series;
import org.permbench.stats.Sweep;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** The tables of sweeps, open loops and rate searches. */
final class LoadTables {
    private LoadTables() {}

    static List<Block> of(List<VariantRun> runs) {
        return List.of(
                sweeps(runs), searches(runs), openLoops(runs), ClientTables.pools(runs), ClientTables.injectors(runs));
    }

    /** A run's name, or nothing where it is alone, which drops the column. */
    static String variant(VariantRun run, List<VariantRun> runs) {
        if (runs.size() == 1) {
            return "";
        }
        return runs.stream().allMatch(other -> other.size().equals(run.size())) ? run.label() : run.name();
    }

    private static Table sweeps(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            for (Sweep sweep : Sweep.of(run)) {
                rows.add(Cell.row(
                        sweep.workload(),
                        variant(run, runs),
                        Figures.brief(sweep.peak().tps()),
                        clients(sweep.peak()),
                        sweep.knee().map(LoadTables::clients).orElse("none: still rising"),
                        sweep.mostWithinBudget()
                                .map(LoadTables::clients)
                                .orElse(sweep.peak().budgetMs() == null ? "" : "none")));
            }
        }
        return Table.of(
                "Sweeps (the knee is the fewest clients that reach 90% of the peak)",
                List.of("Workload", "Variant", "Peak tps", "At clients", "Knee", "Most clients within budget"), rows);
    }

    private static String clients(Series series) {
        return String.valueOf(series.load().clients());
    }

    private static Table searches(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            for (HighestRate search : HighestRate.of(run)) {
                rows.add(List.of(
                        Cell.of(search.name()),
                        Cell.of(variant(run, runs)),
                        Cell.of(String.valueOf(search.clients())),
                        search.rate() == 0
                                ? new Cell("none", "every trial missed", Cell.Tone.WARN)
                                : new Cell(
                                        Figures.exact(search.rate()),
                                        search.bounded() ? "" : "or more",
                                        Cell.Tone.PLAIN)));
            }
        }
        return Table.of("Highest rate within budget", List.of("Workload", "Variant", "Clients", "Per second"), rows);
    }

    private static Table openLoops(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            for (Series series : run.series()) {
                List<StepDetail.OpenLoop> rounds = series.rounds().stream()
                        .map(step -> step.detail().openLoop())
                        .filter(Objects::nonNull)
                        .toList();
                if (rounds.isEmpty() || series.load().trial()) {
                    continue;
                }
                List<Cell> row = new ArrayList<>(StepTables.load(series.load()));
                row.addAll(Cell.row(
                        variant(run, runs),
                        Figures.millis(Median.of(rounds, StepDetail.OpenLoop::serviceP50Ms)),
                        Figures.millis(Median.of(rounds, StepDetail.OpenLoop::serviceP95Ms)),
                        Figures.millis(Median.of(rounds, StepDetail.OpenLoop::lagP50Ms)),
                        Figures.millis(Median.of(rounds, StepDetail.OpenLoop::lagP95Ms)),
                        Figures.whole(rounds.stream()
                                .mapToLong(StepDetail.OpenLoop::unsent)
                                .sum())));
                rows.add(row);
            }
        }
        return Table.of(
                "Open loop: response time is lag plus service, in ms",
                List.of(
                        "Workload",
                        "Clients",
                        "Rate",
                        "Variant",
                        "Service p50",
                        "Service p95",
                        "Lag p50",
                        "Lag p95",
                        "Unsent"),
                rows);
    }
}
