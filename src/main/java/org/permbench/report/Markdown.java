package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Figures;
import org.permbench.verdict.Reason;

/** {@code summary.md}, in GitHub's Markdown, for release notes or a pull request. */
final class Markdown {
    private static final int LIST_LIMIT = 15;

    /** A comment on a pull request has room for no more. */
    private static final int PLAN_LIMIT = 5;

    /** An underscore inside a word is no markup, so {@code rbac_check} stays readable in the source. */
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*\\[\\]|~$#@]|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])|^[-+](?=[-+ ]|$)|(?<=^\\d{1,9})[.)](?= )");

    private Markdown() {}

    static String of(Assessment report) {
        List<VariantRun> runs = report.runs();
        List<Block> checksums = new ArrayList<>();
        List<Block> seeds = new ArrayList<>();
        List<Block> figures = new ArrayList<>();
        report.sizes().forEach((size, ofSize) -> {
            checksums.add(ChecksumTable.of("At " + size.text(), ofSize));
            seeds.add(SeedTables.seeds(ofSize));
            List<Block> each = ofSize.stream().<Block>map(StepTables::figures).toList();
            if (ofSize.size() == 1) {
                figures.addAll(each);
            } else {
                figures.add(StepTables.matrix(ofSize));
                figures.add(new Block.Group(Block.Layout.FOLDED, "p99 and throughput at " + size.text(), each));
            }
        });
        figures.add(Remarks.notes(runs));
        seeds.add(SeedTables.facts(runs));
        List<Block> blocks = List.of(
                new Block.Items(
                                "",
                                report.reasons().stream().map(Reason::message).toList())
                        .atMost(LIST_LIMIT),
                section(RlsCostTables.TITLE, RlsCostTables.explained(runs)),
                Remarks.warnings(report),
                section("Comparisons", ComparisonTables.of(report.comparisons())),
                section("Conditions", List.of(ConditionTables.table(ConditionTables.main(runs)))),
                section("Latency", figures),
                section("Load", LoadTables.of(runs)),
                section("Checksums", checksums),
                section("Seeds", seeds),
                section(
                        "Remarks",
                        Stream.concat(Stream.of(Remarks.problems(runs)), StepRemarks.brief(runs).stream())
                                .<Block>map(list -> list.atMost(LIST_LIMIT))
                                .toList()),
                section(
                        "Plans of the steps over budget",
                        PlanBlocks.overBudget(runs).stream().limit(PLAN_LIMIT).toList()));
        return ("# permbench: " + escape(report.title()) + "\n\n**" + report.verdict() + ".** "
                                + escape(report.tally()))
                        .strip()
                + "\n" + text(blocks);
    }

    static String page(String title, List<Block> blocks) {
        return "# " + escape(title) + "\n" + text(blocks);
    }

    private static Block section(String title, List<Block> blocks) {
        return new Block.Group(Block.Layout.STACKED, title, blocks);
    }

    private static String text(List<Block> blocks) {
        return Block.shown(blocks).stream().map(block -> "\n" + text(block)).collect(Collectors.joining());
    }

    private static String text(Block block) {
        if (block instanceof Table table) {
            return caption(table.caption()) + table(table);
        }
        if (block instanceof Block.Items list) {
            return list.items().stream()
                    .map(item -> "- " + escape(item) + "\n")
                    .collect(Collectors.joining("", caption(list.title()), ""));
        }
        if (block instanceof Block.Group group) {
            return group.layout() == Block.Layout.FOLDED
                    ? "<details><summary>" + entities(Figures.line(group.title())) + "</summary>\n"
                            + text(group.blocks()) + "\n</details>\n"
                    : "## " + escape(group.title()) + "\n" + text(group.blocks());
        }
        if (block instanceof Block.Code code) {
            // Markdown leaves the inside of this element alone. A plan's arrows stay readable in the source.
            return code.text()
                    .lines()
                    .map(line -> entities(Figures.line(line)).replace("&gt;", ">"))
                    .collect(Collectors.joining("\n", "<pre>\n", "\n</pre>\n"));
        }
        return escape(((Block.Note) block).text()) + "\n";
    }

    private static String caption(String text) {
        return text.isEmpty() ? "" : "**" + escape(text) + "**\n\n";
    }

    private static String table(Table table) {
        return row(table.columns().stream().map(column -> escape(column.title())))
                + row(table.columns().stream().map(column -> column.figures() ? "---:" : "---"))
                + table.rows().stream()
                        .map(cells -> row(cells.stream().map(Markdown::cell)))
                        .collect(Collectors.joining());
    }

    private static String cell(Cell cell) {
        String text = escape(cell.flat());
        return cell.tone() == Cell.Tone.BAD ? "**" + text + "**" : text;
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String escape(String text) {
        return entities(MARKUP.matcher(Figures.line(text).strip()).replaceAll("\\\\$0"));
    }

    private static String entities(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
