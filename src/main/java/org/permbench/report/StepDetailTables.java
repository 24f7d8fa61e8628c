package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.result.Diagnosis;
import org.permbench.result.StepDetail;
import org.permbench.result.StepResult;
import org.permbench.stats.Series;
import org.permbench.verdict.Figures;

/** The tables behind one step, from each variant's typical round. Variants come by their labels. */
final class StepDetailTables {
    private StepDetailTables() {}

    static Table usage(String caption, Map<String, Series> variants) {
        List<List<Cell>> rows = new ArrayList<>();
        variants.forEach((label, series) -> {
            StepResult step = series.typical();
            Optional<Diagnosis> diagnosis = Optional.ofNullable(step.detail().diagnosis());
            Optional<Diagnosis.Usage> usage = diagnosis.map(Diagnosis::usage);
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.of(label),
                    StepTables.status(series),
                    new Cell(diagnosis.map(Diagnosis::summary).orElse(""), "", Cell.Tone.PROSE)));
            row.addAll(Cell.row(
                    unlessZero(step.counts().transactions()),
                    unlessZero(step.counts().failures()),
                    unlessZero(step.counts().retries()),
                    Figures.decimals(usage.map(Diagnosis.Usage::generatorCores).orElse(null), 2),
                    Figures.decimals(usage.map(Diagnosis.Usage::gcPauseMs).orElse(null), 0),
                    Figures.percent(usage.map(Diagnosis.Usage::stealShare).orElse(null)),
                    Figures.decimals(usage.map(Diagnosis.Usage::otherCores).orElse(null), 2)));
            rows.add(row);
        });
        return Table.of(
                caption,
                List.of(
                        "Variant",
                        "Status",
                        "Summary",
                        "Transactions",
                        "Failed",
                        "Retries",
                        "Generator cores",
                        "GC ms",
                        "Steal",
                        "Other cores"),
                rows);
    }

    private static String unlessZero(long count) {
        return count == 0 ? "" : Figures.whole(count);
    }

    static Table statements(Map<String, Series> variants) {
        List<List<Cell>> rows = new ArrayList<>();
        variants.forEach((label, series) -> {
            for (StepDetail.StatementLatency statement :
                    series.typical().detail().statements()) {
                rows.add(List.of(
                        Cell.of(variants.size() == 1 ? "" : label),
                        Cell.of(String.valueOf(statement.line())),
                        new Cell(statement.sql(), "", Cell.Tone.CODE),
                        Cell.of(Figures.whole(statement.count())),
                        Cell.of(Figures.millis(statement.meanMs()))));
            }
        });
        return Table.of("Latency of each statement", List.of("Variant", "Line", "Statement", "Count", "Mean ms"), rows);
    }

    static Table serverStatements(Map<String, Series> variants) {
        List<List<Cell>> rows = new ArrayList<>();
        variants.forEach((label, series) -> {
            Diagnosis diagnosis = series.typical().detail().diagnosis();
            if (diagnosis == null) {
                return;
            }
            for (Diagnosis.ServerStatement statement : diagnosis.serverStatements()) {
                rows.add(List.of(
                        Cell.of(variants.size() == 1 ? "" : label),
                        new Cell(statement.query(), statement.nested() ? "inside a function" : "", Cell.Tone.CODE),
                        Cell.of(Figures.whole(statement.calls())),
                        Cell.of(Figures.decimals(statement.totalMs(), 1)),
                        Cell.of(Figures.whole(statement.rows())),
                        Cell.of(Figures.whole(statement.blocksHit())),
                        Cell.of(Figures.whole(statement.blocksRead()))));
            }
        });
        return Table.of(
                "", List.of("Variant", "Statement", "Calls", "Total ms", "Rows", "Blocks hit", "Blocks read"), rows);
    }
}
