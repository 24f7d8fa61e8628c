package org.permbench.verdict;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Digest;
import org.permbench.result.Median;
import org.permbench.result.Problem;
import org.permbench.result.RunState;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.stats.Comparison;
import org.permbench.stats.Comparisons;
import org.permbench.stats.DataSize;
import org.permbench.stats.Pairing;
import org.permbench.stats.Series;
import org.permbench.stats.VariantRun;
import org.permbench.stats.Verdict;

/** Decides what held and what did not. The exit code, the verdict and {@code junit.xml} all follow from it. */
final class Judge {
    private static final int SHOWN_PROBLEMS = 3;

    private Judge() {}

    static List<Criterion> criteria(List<VariantRun> runs, Comparisons comparisons) {
        List<Criterion> criteria = new ArrayList<>();
        for (VariantRun run : runs) {
            criteria.add(Criterion.of(
                    run.name(), "complete", String.join(" ", Assessment.gatlingShare(run)), incomplete(run)));
            run.series().forEach(series -> criteria.add(step(run, series)));
            Checksums.byPhase(run).forEach((phase, digests) -> criteria.add(checksum(run, phase, digests)));
            run.result().inspections().failedProbes().stream()
                    .filter(probe -> !probe.warnOnly())
                    .distinct()
                    .forEach(probe -> criteria.add(Criterion.of(
                            run.name(),
                            "probe " + probe.probe(),
                            "",
                            new Reason(Reason.Kind.CHECK, run.name() + ": " + probe.text()))));
        }
        VariantRun.bySize(runs).forEach((size, ofSize) -> criteria.addAll(agreement(size, ofSize)));
        criteria.addAll(AccessCriteria.of(runs));
        comparisons.all().forEach(comparison -> criteria.add(comparison(comparison)));
        return List.copyOf(criteria);
    }

    private static @Nullable Reason incomplete(VariantRun run) {
        RunState state = run.result().state();
        RunState.Failure failure = state.failure();
        long skipped = run.result().workloads().stream()
                .filter(step -> step.verdict().status() == Status.SKIPPED)
                .count();
        if (failure == null && state.complete() && skipped == 0) {
            return null;
        }
        return new Reason(
                failure != null && failure.setup() ? Reason.Kind.SETUP : Reason.Kind.INCOMPLETE,
                run.name() + " is incomplete"
                        + (skipped == 0 ? "" : " (" + Figures.count(skipped, "step") + " not run)")
                        + (failure == null ? "" : ": " + failure.message()));
    }

    private static Criterion step(VariantRun run, Series series) {
        List<String> faults = new ArrayList<>();
        if (!series.roundsWith(Status.WRONG).isEmpty()
                || !series.roundsWith(Status.ERROR).isEmpty()) {
            faults.add(failures(series));
        }
        List<StepResult> over = series.roundsWith(Status.OVER).stream()
                .filter(step -> step.verdict().fails())
                .toList();
        long overdue = over.stream()
                .map(step -> step.detail().openLoop())
                .filter(Objects::nonNull)
                .mapToLong(load -> Objects.requireNonNullElse(load.overdue(), 0L))
                .sum();
        if (overdue > 0) {
            faults.add("the server could not keep up: " + Figures.count(overdue, "transaction")
                    + " waited longer than the budget of " + Figures.exact(series.budgetMs())
                    + " ms, and never started");
        }
        over = over.stream()
                .filter(step -> Objects.requireNonNullElse(step.latency().p95Ms(), 0.0)
                        > Objects.requireNonNullElse(series.budgetMs(), 0.0))
                .toList();
        if (!over.isEmpty()) {
            faults.add("p95 of "
                    + Figures.millis(Median.of(over, step -> step.latency().p95Ms()))
                    + " ms is over the budget of " + Figures.exact(series.budgetMs()) + " ms"
                    + (series.rounds().size() == 1
                            ? ""
                            : " in " + over.size() + " of " + series.rounds().size() + " rounds"));
        }
        String where = run.name() + ": " + series.load().text() + ": ";
        return new Criterion(
                run.name(),
                series.load().text(),
                series.rounds().stream().mapToDouble(StepResult::seconds).sum(),
                series.p50Ms() == null
                        ? ""
                        : "p50 " + Figures.millis(series.p50Ms()) + " ms, p95 " + Figures.millis(series.p95Ms())
                                + " ms, " + Figures.brief(series.tps()) + " tps: "
                                + StepStatus.of(series).text(),
                faults.isEmpty() && series.status() == Status.SKIPPED,
                faults.isEmpty() ? null : new Reason(Reason.Kind.STEP, where + String.join("; ", faults)));
    }

    private static String failures(Series series) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (StepResult step : series.rounds()) {
            counts.merge("wrong answer", step.counts().wrong(), Long::sum);
            counts.merge("error", step.counts().errors(), Long::sum);
            counts.merge("timeout", step.counts().timeouts(), Long::sum);
        }
        String text = counts.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .map(entry -> Figures.count(entry.getValue(), entry.getKey()))
                .collect(Collectors.joining(", "));
        List<Problem> problems = series.problems();
        if (problems.isEmpty()) {
            return text.isEmpty() ? "no transaction succeeded" : text;
        }
        return (text.isEmpty() ? "" : text + ": ")
                + problems.stream()
                        .filter(problem -> !problem.standsForOthers())
                        .limit(SHOWN_PROBLEMS)
                        .map(Problem::message)
                        .collect(Collectors.joining("; "));
    }

    private static Criterion checksum(VariantRun run, String phase, List<Digest> digests) {
        Reason failure = digests.stream()
                .filter(digest -> !digest.matches())
                .findFirst()
                .map(digest -> new Reason(
                        Reason.Kind.CHECK,
                        run.name() + ": checksum mismatch after " + phase + ": expected " + digest.expected() + ", got "
                                + digest.actual()))
                .orElse(null);
        return Criterion.of(run.name(), "checksum " + phase, digests.get(0).actual(), failure);
    }

    private static List<Criterion> agreement(DataSize size, List<VariantRun> runs) {
        List<Criterion> criteria = new ArrayList<>();
        for (String phase : Checksums.phases(runs)) {
            Map<String, Set<String>> holders = Checksums.holders(runs, phase);
            if (holders.values().stream().flatMap(Set::stream).distinct().count() < 2) {
                continue;
            }
            String note = holders.entrySet().stream()
                    .map(entry -> entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")")
                    .collect(Collectors.joining(", "));
            String message = "the checksums after " + phase + " differ at " + size.text() + ": " + note;
            criteria.add(Criterion.of(
                    "checksums agree",
                    phase + " at " + size.text(),
                    note,
                    holders.size() == 1 ? null : new Reason(Reason.Kind.ACROSS_VARIANTS, message)));
        }
        return criteria;
    }

    private static Criterion comparison(Comparison comparison) {
        Pairing pairing = comparison.pairing();
        String change = "p50 " + Figures.change(comparison.p50());
        String message = pairing.candidate().name() + ": " + comparison.load().text() + ": slower than "
                + pairing.referenceName() + ", " + change;
        return new Criterion(
                pairing.text(),
                comparison.load().text(),
                0,
                change + ": " + comparison.verdict().text(),
                comparison.verdict() == Verdict.NONE,
                comparison.fails() ? new Reason(Reason.Kind.ACROSS_VARIANTS, message) : null);
    }
}
