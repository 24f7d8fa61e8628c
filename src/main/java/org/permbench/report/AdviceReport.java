package org.permbench.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.verdict.Advice;
import org.permbench.verdict.Figures;

/** The outputs of {@code advise}. */
public final class AdviceReport {
    private static final int COMMENT_WIDTH = 110;

    private AdviceReport() {}

    /** A migration of the changes, each under its title. Without any, it is a comment. */
    public static String sql(List<Advice.Trial> kept) {
        if (kept.isEmpty()) {
            return comment("permbench advise found no change that is faster and grants the same. See advice.md.");
        }
        return comment("Written by permbench advise. advice.md has the measurements, and says how access was compared.")
                + kept.stream()
                        .map(trial -> "\n" + comment(trial.title() + ".") + comment(trial.remark())
                                + trial.sql().strip() + "\n")
                        .collect(Collectors.joining());
    }

    public static String markdown(Advice advice) {
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Note(verdict(advice)),
                timings("All changes together, against the original", advice.together()),
                new Block.Note(advice.access()),
                new Block.Note(advice.conditions()),
                new Block.Items("Warnings", advice.warnings())));
        for (Advice.Trial trial : advice.kept()) {
            blocks.add(new Block.Group(
                    Block.Layout.STACKED, "Kept: " + trial.title(), details(trial, "On top of the changes before it")));
        }
        blocks.add(new Block.Group(
                Block.Layout.STACKED,
                "Rejected",
                advice.rejected().stream()
                        .flatMap(trial -> Stream.<Block>of(
                                new Block.Items(trial.title(), List.of(trial.outcome())),
                                Block.Group.of(
                                        Block.Layout.FOLDED,
                                        "What was tried",
                                        new Block.Code(trial.sql().strip()),
                                        timings("", trial.timings()))))
                        .toList()));
        blocks.add(
                Block.Group.of(Block.Layout.STACKED, "Findings that remain", new Block.Items("", advice.remaining())));
        return Markdown.page("permbench advice: " + advice.suite(), blocks);
    }

    public static String console(Advice advice) {
        return ConsoleText.text(List.of(
                new Block.Items("Findings that remain", advice.remaining()),
                new Block.Items("Warnings", advice.warnings()),
                new Block.Items(
                        "Rejected",
                        advice.rejected().stream()
                                .map(trial -> trial.title() + ": " + trial.outcome())
                                .toList()),
                new Block.Items(
                        "Kept", advice.kept().stream().map(Advice.Trial::title).toList()),
                timings("All changes together, against the original", advice.together()),
                new Block.Note(verdict(advice))));
    }

    public static String json(Advice advice) {
        try {
            return new ObjectMapper()
                            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                            .writerWithDefaultPrettyPrinter()
                            .writeValueAsString(advice)
                    + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String verdict(Advice advice) {
        int tried = advice.kept().size() + advice.rejected().size();
        if (!advice.failure().isEmpty()) {
            return "Incomplete, so there is no advice.sql. " + advice.failure() + " Until then, "
                    + advice.kept().size() + " of " + Figures.count(tried, "candidate") + " had passed.";
        }
        if (advice.kept().isEmpty()) {
            return "Nothing to gain, so advice.sql has no change. "
                    + (tried == 0
                            ? "No finding led to a candidate."
                            : Figures.count(tried, "candidate") + " tried, none kept.");
        }
        return "Kept " + advice.kept().size() + " of " + Figures.count(tried, "candidate") + ". The largest gain: "
                + Collections.min(
                                advice.together(),
                                Comparator.comparingDouble(
                                        timing -> timing.p50().estimate()))
                        .text()
                + ".";
    }

    private static List<Block> details(Advice.Trial trial, String caption) {
        return List.of(
                new Block.Code(trial.sql().strip()),
                new Block.Note(trial.remark()),
                timings(caption, trial.timings()),
                new Block.Note(trial.outcome()));
    }

    private static Table timings(String caption, List<Advice.Timing> timings) {
        return Table.of(
                caption,
                List.of("Workload", "p50 ms before", "p50 ms after", "Change in p50 (95% interval)", "Verdict"),
                timings.stream()
                        .map(timing -> Cell.row(
                                timing.workload(),
                                Figures.millis(timing.beforeMs()),
                                Figures.millis(timing.afterMs()),
                                timing.change(),
                                timing.verdict().text()))
                        .toList());
    }

    private static String comment(String text) {
        return text.isEmpty()
                ? ""
                : "-- "
                        + Figures.line(text)
                                .replaceAll("(?=.{" + COMMENT_WIDTH + "})(.{1," + COMMENT_WIDTH + "}) ", "$1\n-- ")
                        + "\n";
    }
}
