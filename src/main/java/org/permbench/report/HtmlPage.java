package org.permbench.report;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.result.QueryPlan;
import org.permbench.stats.Comparisons;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Reason;

/** {@code index.html}: one file with its styles and scripts inside, so that it opens offline. */
final class HtmlPage {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
    private static final int OPEN_ITEMS = 6;

    private HtmlPage() {}

    private record Section(String id, String title, String lead, List<Block> blocks) {}

    /** {@code href} is empty where the file is not to be found from the page. */
    private record Link(String text, String href) {}

    private record Page(
            String title,
            String verdict,
            String tone,
            String tally,
            List<Block> reasons,
            List<Block> cautions,
            List<ConditionTables.Condition> conditions,
            List<Block> settings,
            List<Section> leading,
            List<Section> sections,
            List<Link> links,
            String labels,
            String style,
            List<String> scripts) {}

    static String of(Assessment report, Path out) {
        List<VariantRun> runs = report.runs();
        List<Block> cautions = new ArrayList<>(brief(Remarks.warnings(report)));
        Stream.of(Remarks.problems(runs), StepRemarks.doubts(runs))
                .forEach(list ->
                        cautions.add(folded(list.title() + " (" + list.items().size() + ")", list.items())));
        return Templates.render(
                "index.html",
                new Page(
                        report.title(),
                        report.verdict(),
                        !report.reasons().isEmpty() ? "failed" : report.excused() ? "excused" : "passed",
                        report.tally(),
                        brief(new Block.Items(
                                "",
                                report.reasons().stream().map(Reason::message).toList())),
                        Block.shown(cautions),
                        ConditionTables.main(runs),
                        Block.shown(List.of(Block.Group.of(
                                Block.Layout.FOLDED, "All settings and file hashes", ConditionTables.further(runs)))),
                        leading(report),
                        sections(report),
                        links(runs, out),
                        Templates.json(
                                runs.stream().map(VariantRun::label).distinct().toList()),
                        Resources.text(HtmlPage.class, "report.css"),
                        Stream.of(ECHARTS, "chart-parts.js", "charts.js", "page.js")
                                .map(name -> Resources.text(HtmlPage.class, name))
                                .toList()));
    }

    /** What comes straight after the verdict. */
    private static List<Section> leading(Assessment report) {
        Comparisons comparisons = report.comparisons();
        return Stream.of(
                        section(
                                "rls-cost",
                                RlsCostTables.TITLE,
                                RlsCostTables.METHOD,
                                bySize(report, RlsCostTables::all)),
                        section(
                                "comparisons",
                                "Comparisons",
                                ComparisonTables.method(comparisons),
                                bySize(report, runs -> ComparisonSection.of(comparisons, runs))))
                .filter(section -> !section.blocks().isEmpty())
                .toList();
    }

    private static List<Section> sections(Assessment report) {
        return Stream.of(
                        section(
                                "latency",
                                "Latency",
                                "A step is within its budget when its p95 is, in every round. Figures are medians over the rounds.",
                                bySize(report, LatencySection::of)),
                        section(
                                "load",
                                "Load",
                                "How each workload takes more clients, or a higher rate.",
                                bySize(report, LoadSection::of)),
                        section(
                                "steps",
                                "Steps",
                                "Percentiles take in every round. The rest is from the round with the middle p50.",
                                bySize(report, StepSection::of)),
                        section("seeds", "Seeds and storage", "", bySize(report, SeedSection::of)),
                        section(
                                "checksums",
                                "Checksums",
                                "A digest of what the sample users see after each phase. It must be the expected one, and"
                                        + " the same for every variant of a size.",
                                bySize(report, runs -> List.of(ChecksumTable.of("", runs)))),
                        section(
                                "plans",
                                "Plans",
                                "Each workload's main statement, explained as the tested role.",
                                bySize(report, HtmlPage::plans)))
                .filter(section -> !section.blocks().isEmpty())
                .toList();
    }

    private static Section section(String id, String title, String lead, Block content) {
        return new Section(id, title, lead, Block.shown(List.of(content)));
    }

    private static Block bySize(Assessment report, Function<List<VariantRun>, List<Block>> content) {
        List<Block.Group> options = new ArrayList<>();
        report.sizes()
                .forEach((size, runs) ->
                        options.add(new Block.Group(Block.Layout.STACKED, size.text(), content.apply(runs))));
        return new Block.Choice("Size", options);
    }

    private static List<Block> plans(List<VariantRun> runs) {
        List<Block.Group> options = new ArrayList<>();
        for (VariantRun run : runs) {
            List<Block> blocks =
                    new ArrayList<>(List.of(new Block.Items("", StepRemarks.ofPlans(run, QueryPlan::findings))));
            for (QueryPlan plan : run.result().inspections().plans()) {
                blocks.add(PlanBlocks.of(plan.workload(), plan));
            }
            options.add(new Block.Group(Block.Layout.STACKED, run.label(), blocks));
        }
        return List.of(new Block.Choice("Variant", options));
    }

    /** The start of a list, with the rest folded away. */
    private static List<Block> brief(Block.Items list) {
        List<String> items = list.items();
        int open = items.size() <= OPEN_ITEMS + 1 ? items.size() : OPEN_ITEMS;
        return Block.shown(List.of(
                new Block.Items(list.title(), items.subList(0, open)),
                folded((items.size() - open) + " more", items.subList(open, items.size()))));
    }

    private static Block folded(String title, List<String> items) {
        return Block.Group.of(Block.Layout.FOLDED, title, new Block.Items("", items));
    }

    private static List<Link> links(List<VariantRun> runs, Path out) {
        Set<Link> links = new LinkedHashSet<>();
        Set<String> files = new HashSet<>(
                Arrays.asList(Objects.requireNonNullElse(out.toFile().list(), new String[0])));
        List<Link> results = new ArrayList<>();
        for (VariantRun run : runs) {
            String file = run.result().heading().runId() + ".json";
            String gatling = run.result().state().gatlingReport();
            // Gatling's report does not exist yet when a run ends, so it is known by the result file that it lies
            // beside.
            if (gatling != null) {
                links.add(
                        files.contains(file)
                                ? new Link("Gatling's report", href(gatling))
                                : new Link("Gatling's report is " + gatling + ", beside the result files", ""));
            }
            if (files.contains(file)) {
                results.add(new Link(file, href(file)));
            }
        }
        Stream.of("summary.md", "junit.xml", "results.csv", "comparisons.csv")
                .forEach(file -> links.add(new Link(file, href(file))));
        links.addAll(results);
        return List.copyOf(links);
    }

    /** Always a relative address, whatever the path holds. */
    private static String href(String path) {
        return "./"
                + URLEncoder.encode(path, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/");
    }
}
