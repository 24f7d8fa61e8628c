package org.permbench.verdict;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;
import org.permbench.result.Counts;
import org.permbench.result.RunResult;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.stats.Comparison;
import org.permbench.stats.Comparisons;
import org.permbench.stats.DataSize;
import org.permbench.stats.Series;
import org.permbench.stats.VariantRun;
import org.permbench.stats.Verdict;

/** What every output tells of: the runs, their comparisons, and the criteria that they were held to. */
public record Assessment(
        List<VariantRun> runs, Comparisons comparisons, List<Criterion> criteria, boolean hasBaseline) {

    public static Assessment of(List<RunResult> results, List<RunResult> baseline, double threshold) {
        if (results.isEmpty()) {
            throw new SetupException("there is no result to report on. Name a result file, or a run's output folder.");
        }
        List<VariantRun> runs = VariantRun.of(results);
        Comparisons comparisons = Comparisons.of(runs, VariantRun.of(baseline), threshold);
        return new Assessment(runs, comparisons, Judge.criteria(runs, comparisons), !baseline.isEmpty());
    }

    public List<Reason> reasons() {
        return criteria.stream()
                .map(Criterion::failure)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(Reason::kind))
                .toList();
    }

    public Map<DataSize, List<VariantRun>> sizes() {
        return VariantRun.bySize(runs);
    }

    /** Such as {@code d, e at small; large (nightly)}. */
    public String title() {
        List<String> labels = runs.stream().map(VariantRun::label).distinct().toList();
        List<String> sizes = sizes().keySet().stream().map(DataSize::text).toList();
        String tags = runs.stream()
                .map(run -> run.result().heading().tag())
                .filter(tag -> tag != null && !tag.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
        return (labels.size() > 6 ? labels.size() + " variants" : String.join(", ", labels))
                + " at " + (sizes.size() > 3 ? sizes.size() + " sizes" : String.join("; ", sizes))
                + (tags.isEmpty() ? "" : " (" + tags + ")");
    }

    public String verdict() {
        return reasons().isEmpty() ? "Passed" : "Failed";
    }

    /** Whether something would have failed the run, had it been enforced. */
    public boolean excused() {
        return slowerExcused()
                || !EnforcementGaps.of(this).isEmpty()
                || runs.stream()
                        .flatMap(run -> run.series().stream())
                        .anyMatch(step -> step.status() == Status.OVER
                                && !step.fails()
                                && !step.load().trial());
    }

    private boolean slowerExcused() {
        return comparisons.all().stream().anyMatch(each -> each.verdict() == Verdict.SLOWER && !each.fails());
    }

    /** The sentences that follow the verdict: what held, and also what was not enforced or not checked. */
    public String tally() {
        List<Series> steps = runs.stream().flatMap(run -> run.series().stream()).toList();
        List<Series> budgeted = steps.stream()
                .filter(step -> step.budgetMs() != null && !step.load().trial())
                .toList();
        List<String> parts = new ArrayList<>();
        if (!budgeted.isEmpty()) {
            long excused = count(budgeted, step -> step.status() == Status.OVER && !step.fails());
            parts.add(count(budgeted, step -> step.status() == Status.OK) + " of "
                    + Figures.count(budgeted.size(), "budget") + " met"
                    + (excused == 0 ? "" : ", " + excused + " missed but not enforced"));
        }
        List<Counts> counts = steps.stream()
                .flatMap(step -> step.rounds().stream())
                .map(StepResult::counts)
                .toList();
        long right = counts.stream().mapToLong(Counts::transactions).sum();
        long failed = counts.stream().mapToLong(Counts::failures).sum();
        long failedChecks = reasons().stream()
                .filter(reason -> reason.kind() == Reason.Kind.CHECK)
                .count();
        if (failedChecks > 0) {
            parts.add(Figures.count(failedChecks, "untimed check") + " failed");
        }
        if (right + failed > 0) {
            String wrong = failed > 0
                    ? ", " + Figures.whole(failed) + " wrong or failed"
                    : failedChecks > 0 ? " timed" : ", none wrong or failed";
            parts.add(Figures.count(right + failed, "transaction") + wrong);
        }
        long unchecked = count(steps, Series::unchecked);
        if (unchecked > 0) {
            parts.add(Figures.count(unchecked, "step") + " with unchecked answers");
        }
        long recorded = count(steps, step -> step.rounds().stream().anyMatch(StepResult::hasRecordedAnswers));
        if (recorded > 0) {
            parts.add("The answers of " + Figures.count(recorded, "step")
                    + " were recorded from the first variant, and are not independent");
        }
        long disturbed = count(steps, Series::disturbed);
        if (disturbed > 0) {
            parts.add(Figures.count(disturbed, "step") + " disturbed by the host");
        }
        long unknown = count(steps, Series::disturbanceUnknown);
        if (unknown > 0) {
            parts.add(Figures.count(unknown, "step") + " whose disturbance by the host could not be measured");
        }
        JitRemark.of(runs).ifPresent(parts::add);
        if (comparisons.family() > 0) {

            parts.add("Comparisons" + (slowerExcused() ? ", not enforced: " : ": ") + tally(comparisons.all()));
        }
        if (reasons().isEmpty()) {
            parts.addAll(EnforcementGaps.of(this));
        }
        return parts.stream().map(part -> Figures.line(part) + ".").collect(Collectors.joining(" "));
    }

    private static long count(List<Series> steps, Predicate<Series> which) {
        return steps.stream().filter(which).count();
    }

    /** One sentence if Gatling did not get every sample, and otherwise none. */
    public static List<String> gatlingShare(VariantRun run) {
        double share = run.result().state().gatlingShare();
        return share >= 1
                ? List.of()
                : List.of("Gatling's log and report hold an even " + Figures.percent(share)
                        + " of the samples. The figures here count every transaction.");
    }

    /** Such as {@code 1 slower, 13 same}. */
    public static String tally(List<Comparison> comparisons) {
        return comparisons.stream()
                .collect(Collectors.groupingBy(Comparison::verdict, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> entry.getValue()
                        + (entry.getKey() == Verdict.NONE ? " with " : " ")
                        + entry.getKey().text())
                .collect(Collectors.joining(", "));
    }
}
