package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Figures;
import org.permbench.verdict.Reason;

/** The text that closes a run. The figures and the verdict come last, where a terminal leaves them in view. */
final class ConsoleText {
    private static final int LIST_LIMIT = 25;

    private ConsoleText() {}

    static String of(Assessment report) {
        List<VariantRun> runs = report.runs();
        List<Block> blocks = new ArrayList<>();
        blocks.add(Remarks.notes(runs));
        StepRemarks.brief(runs).forEach(list -> blocks.add(list.atMost(LIST_LIMIT)));
        blocks.add(Remarks.warnings(report));
        blocks.add(Remarks.problems(runs).atMost(LIST_LIMIT));
        report.sizes().forEach((size, ofSize) -> blocks.add(ChecksumTable.of("Checksums at " + size.text(), ofSize)));
        blocks.add(SeedTables.facts(runs));
        runs.forEach(run -> blocks.add(StepTables.figures(run)));
        blocks.addAll(LoadTables.of(runs));
        blocks.addAll(RlsCostTables.ranking(runs));
        blocks.addAll(ComparisonTables.of(report.comparisons()));
        String verdict = (report.verdict().toUpperCase(Locale.ROOT) + ". " + report.tally()).strip();
        List<String> reasons = report.reasons().stream().map(Reason::message).toList();
        blocks.add(
                reasons.isEmpty() ? new Block.Note(verdict) : new Block.Items(verdict, reasons).atMost(2 * LIST_LIMIT));
        return text(blocks);
    }

    static String text(List<Block> blocks) {
        return Block.shown(blocks).stream().map(ConsoleText::text).collect(Collectors.joining("\n"));
    }

    private static String text(Block block) {
        if (block instanceof Table table) {
            return table(table);
        }
        if (block instanceof Block.Items list) {
            return list.items().stream()
                    .map(item -> "  - " + Figures.line(item) + "\n")
                    .collect(Collectors.joining("", list.title() + "\n", ""));
        }
        return ((Block.Note) block).text() + "\n";
    }

    private static String table(Table table) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(table.columns().stream()
                .map(column -> Figures.line(column.title()))
                .toList());
        table.rows().forEach(row -> lines.add(row.stream().map(Cell::flat).toList()));
        int[] widths = IntStream.range(0, table.columns().size())
                .map(i -> lines.stream()
                        .mapToInt(line -> line.get(i).length())
                        .max()
                        .orElse(0))
                .toArray();
        StringBuilder text = new StringBuilder(Figures.line(table.caption())).append('\n');
        for (List<String> line : lines) {
            StringBuilder row = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - line.get(i).length());
                row.append("  ")
                        .append(table.columns().get(i).figures() ? padding + line.get(i) : line.get(i) + padding);
            }
            text.append(row.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
