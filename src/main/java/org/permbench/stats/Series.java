package org.permbench.stats;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Diagnosis;
import org.permbench.result.Median;
import org.permbench.result.Problem;
import org.permbench.result.Status;
import org.permbench.result.StepDetail;
import org.permbench.result.StepResult;

/** One load on one variant, over its rounds. Its figures are the medians of theirs. */
public record Series(SeriesKey load, List<StepResult> rounds, boolean withoutRls) {

    public @Nullable Double p50Ms() {
        return Median.of(rounds, step -> step.latency().p50Ms());
    }

    public @Nullable Double p95Ms() {
        return Median.of(rounds, step -> step.latency().p95Ms());
    }

    public @Nullable Double p99Ms() {
        return Median.of(rounds, step -> step.latency().p99Ms());
    }

    public @Nullable Double tps() {
        return Median.of(rounds, StepResult::tps);
    }

    /** The fastest single transaction of any round. */
    public @Nullable Double bestMs() {
        return rounds.stream()
                .map(step -> step.latency().minMs())
                .filter(Objects::nonNull)
                .min(Double::compare)
                .orElse(null);
    }

    public @Nullable Double budgetMs() {
        return rounds.get(0).verdict().budgetMs();
    }

    /** The worst of any round: a median does not excuse a round that failed. */
    public Status status() {
        return rounds.stream()
                .filter(step -> !step.wasNeverDrawn())
                .map(step -> step.verdict().status())
                .max(Comparator.naturalOrder())
                .orElse(Status.UNBUDGETED);
    }

    public List<StepResult> roundsWith(Status status) {
        return rounds.stream().filter(step -> step.verdict().status() == status).toList();
    }

    public boolean fails() {
        return rounds.stream().anyMatch(step -> step.verdict().fails());
    }

    /** Whether every transaction of every round was right, so that its speed means something. */
    public boolean sound() {
        return status() != Status.WRONG && status() != Status.ERROR && p50Ms() != null;
    }

    /** Whether an open loop left more than a twentieth of its work unsent, so that it never ran at its rate. */
    public boolean overloaded() {
        return rounds.stream().anyMatch(step -> {
            StepDetail.OpenLoop open = step.detail().openLoop();
            return open != null
                    && open.unsent()
                            > Math.max(step.key().clients(), step.counts().transactions() / 19);
        });
    }

    public boolean unchecked() {
        return rounds.stream()
                .anyMatch(step -> step.tps() != null && !step.verdict().checked());
    }

    public List<Diagnosis> diagnoses() {
        return rounds.stream()
                .map(step -> step.detail().diagnosis())
                .filter(Objects::nonNull)
                .toList();
    }

    public boolean disturbed() {
        return diagnoses().stream().anyMatch(diagnosis -> !diagnosis.disturbed().isEmpty());
    }

    /** Whether it was watched, and other load on the host could not be told from the run's own. */
    public boolean disturbanceUnknown() {
        return !disturbed()
                && diagnoses().stream().anyMatch(diagnosis -> diagnosis.usage().otherCores() == null);
    }

    /** The round whose p50 is in the middle, which stands for all where details cannot be merged. */
    public StepResult typical() {
        List<StepResult> measured = rounds.stream()
                .filter(step -> step.latency().p50Ms() != null)
                .sorted(Comparator.comparingDouble(
                        step -> Objects.requireNonNull(step.latency().p50Ms())))
                .toList();
        return measured.isEmpty() ? rounds.get(0) : measured.get((measured.size() - 1) / 2);
    }

    /** Summed over the rounds, the most frequent first, and last those that are only counted. */
    public List<Problem> problems() {
        Map<String, Long> counts = new LinkedHashMap<>();
        rounds.stream()
                .flatMap(step -> step.detail().problems().stream())
                .forEach(problem -> counts.merge(problem.message(), problem.count(), Long::sum));
        return counts.entrySet().stream()
                .map(entry -> new Problem(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(Problem::standsForOthers)
                        .thenComparing(Comparator.comparingLong(Problem::count).reversed()))
                .toList();
    }
}
