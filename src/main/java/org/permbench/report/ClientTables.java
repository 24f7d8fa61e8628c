package org.permbench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.permbench.result.InjectorPart;
import org.permbench.result.PoolTime;
import org.permbench.result.StepResult;
import org.permbench.stats.Series;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** The tables of what stood between the run and the server: its pooler, and its injectors. */
final class ClientTables {
    private static final double NEARLY_ALL = 0.9;
    /** Two windows that each start within this of the agreed moment are within twice this of each other. */
    private static final double START_ERROR_MS = 5;

    private static final int MOST_INJECTOR_ROWS = 8;

    private ClientTables() {}

    static Table pools(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            for (Series series : run.series()) {
                StepResult step = series.typical();
                PoolTime pool = step.detail().pool();
                if (pool != null && !series.load().trial()) {
                    rows.add(row(
                            series,
                            run,
                            runs,
                            Cell.row(
                                    Figures.millis(step.latency().meanMs()),
                                    Figures.millis(pool.waitMs()),
                                    Figures.millis(pool.serverMs()))));
                }
            }
        }
        return Table.of(
                "Pooler: a transaction's mean time, in ms",
                List.of(
                        "Workload",
                        "Clients",
                        "Rate",
                        "Variant",
                        "In all",
                        "Waiting for a server connection",
                        "On the server"),
                rows);
    }

    /** A step of many injectors shows only those that had trouble, and the busiest. The result file has them all. */
    static Table injectors(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            for (Series series : run.series()) {
                List<InjectorPart> parts =
                        Objects.requireNonNullElse(series.typical().detail().injectors(), List.of());
                Optional<InjectorPart> busiest = parts.stream().max(Comparator.comparingDouble(InjectorPart::cores));
                for (InjectorPart part : parts) {
                    boolean busy = part.cores() >= NEARLY_ALL * Math.min(part.processors(), part.clients());
                    boolean apart = part.startErrorMs() > START_ERROR_MS;
                    if (!series.load().trial()
                            && (parts.size() <= MOST_INJECTOR_ROWS
                                    || busy
                                    || apart
                                    || busiest.equals(Optional.of(part)))) {
                        List<Cell> cells = new ArrayList<>(Cell.row(
                                String.valueOf(part.injector()),
                                String.valueOf(part.clients()),
                                Figures.percent(part.share())));
                        cells.add(cell(Figures.brief(part.cores()), busy, "the injector was the limit"));
                        cells.add(cell(
                                Figures.millis(part.startErrorMs()), apart, "the windows may be over 10 ms apart"));
                        rows.add(row(series, run, runs, cells));
                    }
                }
            }
        }
        return Table.of(
                "Injectors",
                List.of(
                        "Workload",
                        "Clients",
                        "Rate",
                        "Variant",
                        "Injector",
                        "Its clients",
                        "Share",
                        "Cores used",
                        "Start within ms"),
                rows);
    }

    private static Cell cell(String text, boolean troubled, String trouble) {
        return troubled ? new Cell(text, trouble, Cell.Tone.WARN) : Cell.of(text);
    }

    private static List<Cell> row(Series series, VariantRun run, List<VariantRun> runs, List<Cell> figures) {
        List<Cell> row = new ArrayList<>(StepTables.load(series.load()));
        row.add(Cell.of(LoadTables.variant(run, runs)));
        row.addAll(figures);
        return row;
    }
}
