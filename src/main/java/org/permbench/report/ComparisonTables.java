package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Slices;
import org.permbench.stats.Comparison;
import org.permbench.stats.Comparisons;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Pairing;
import org.permbench.stats.Ratio;
import org.permbench.stats.Verdict;
import org.permbench.verdict.Figures;

/** The tables of comparisons, and the words on their method. */
final class ComparisonTables {
    private ComparisonTables() {}

    /** One table for each pair of runs, and the method after them. */
    static List<Block> of(Comparisons comparisons) {
        List<Block> blocks = new ArrayList<>();
        comparisons.byPairing().forEach((pairing, all) -> blocks.add(table(caption(all), all)));
        blocks.add(new Block.Note(method(comparisons)));
        return blocks;
    }

    /** {@code all} are the comparisons of one pair of runs. */
    static String caption(List<Comparison> all) {
        Pairing pairing = all.get(0).pairing();
        boolean sliced = all.stream().anyMatch(each -> each.blocks() > 0);
        return pairing.text() + (sliced ? ", in slices" : pairing.paired() ? ", paired by round" : ", unpaired");
    }

    static Table table(String caption, List<Comparison> comparisons) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            List<Cell> row = new ArrayList<>(StepTables.load(comparison.load()));
            row.add(verdict(comparison));
            row.add(ratio(comparison.p50(), Figures::change));
            row.add(ratio(comparison.p50()));
            row.add(ratio(comparison.p95()));
            row.add(ratio(comparison.tps()));
            row.add(Cell.of(String.valueOf(comparison.rounds())));
            row.add(Cell.of(comparison.blocks() == 0 ? "" : String.valueOf(comparison.blocks())));
            rows.add(row);
        }
        return Table.of(
                caption,
                List.of(
                        "Workload",
                        "Clients",
                        "Rate",
                        "Verdict",
                        "p50 change",
                        "p50 ratio",
                        "p95 ratio",
                        "tps ratio",
                        "Rounds",
                        "Blocks"),
                rows);
    }

    private static Cell ratio(@Nullable Ratio ratio) {
        return ratio == null ? Cell.EMPTY : ratio(ratio, value -> Figures.decimals(value, value < 0.1 ? 3 : 2));
    }

    private static Cell ratio(Ratio ratio, Function<Double, String> format) {
        Ratio.Interval interval = ratio.interval();
        if (interval != null && interval.isTooWide()) {
            return Cell.of(Figures.inWords(interval, format));
        }
        return new Cell(
                format.apply(ratio.estimate()),
                interval == null ? "" : format.apply(interval.low()) + " to " + format.apply(interval.high()),
                Cell.Tone.PLAIN);
    }

    private static Cell verdict(Comparison comparison) {
        String aside = comparison.disturbed() ? "disturbed" : "";
        if (comparison.fails()) {
            return new Cell("SLOWER", aside, Cell.Tone.BAD);
        }
        Cell.Tone tone =
                switch (comparison.verdict()) {
                    case SLOWER -> Cell.Tone.WARN;
                    case FASTER -> Cell.Tone.GOOD;
                    default -> Cell.Tone.PLAIN;
                };
        return new Cell(comparison.verdict().text(), aside, tone);
    }

    static String method(Comparisons comparisons) {
        List<String> sentences = new ArrayList<>();
        if (comparisons.family() > 0) {
            String source = comparisons.all().stream()
                    .filter(each -> each.verdict() != Verdict.NONE)
                    .map(each -> each.blocks() > 0 ? "from blocks of slices" : "from the rounds")
                    .distinct()
                    .collect(Collectors.joining(" or "));
            sentences.add("Intervals are 95%, " + source + ", corrected for "
                    + Figures.count(comparisons.family(), "comparison") + ". Verdicts rest on p50, with a threshold of "
                    + Figures.percent(comparisons.threshold()) + ".");
        }
        if (comparisons.all().stream().anyMatch(ComparisonTables::wasPinned)) {
            sentences.add("With one client for each CPU, each was pinned to a CPU with its backends.");
        }
        if (comparisons.family() < comparisons.all().size()) {
            sentences.add("Under " + LogRatio.MIN_SAMPLES
                    + " rounds of whole steps, a ratio has no interval and no verdict.");
        }
        comparisons.all().stream()
                .filter(ComparisonTables::isUnclear)
                .map(ComparisonTables::remedy)
                .distinct()
                .forEach(sentences::add);
        return String.join(" ", sentences);
    }

    private static boolean wasPinned(Comparison comparison) {
        return comparison
                .pairing()
                .candidate()
                .series(comparison.load())
                .map(series -> series.typical().detail().slices())
                .filter(Slices::pinned)
                .isPresent();
    }

    private static boolean isUnclear(Comparison comparison) {
        return comparison.verdict() == Verdict.INCONCLUSIVE
                || Stream.of(comparison.p50(), comparison.p95(), comparison.tps())
                        .filter(Objects::nonNull)
                        .map(Ratio::interval)
                        .anyMatch(interval -> interval != null && interval.isTooWide());
    }

    private static String remedy(Comparison comparison) {
        if (comparison.blocks() > 0) {
            return "To narrow an interval, give precision=2% or a longer duration, or use a quieter host.";
        }
        if (!comparison.pairing().paired()) {
            return "To narrow an unpaired interval, run more rounds, or both variants in one invocation.";
        }
        return "To narrow an interval from whole steps, run more rounds or, for a closed loop, use compare=slices.";
    }
}
