package org.permbench.result;

import org.jspecify.annotations.Nullable;

/**
 * How a step did against its budget and its expected answers.
 *
 * @param budgetMs the limit on p95
 * @param enforced false where a missed budget does not fail the run
 * @param checked false for a workload without expected answers
 */
public record StepVerdict(@Nullable Double budgetMs, Status status, boolean enforced, boolean checked) {

    /** Judges a step that ran. One without a single right answer is an error. */
    public static StepVerdict of(
            Latency latency, Counts counts, @Nullable Double budgetMs, boolean enforced, boolean checked) {
        Status status = counts.wrong() > 0
                ? Status.WRONG
                : counts.failures() > 0 ? Status.ERROR : Status.of(latency.p95Ms(), budgetMs);
        return new StepVerdict(budgetMs, status, enforced, checked);
    }

    /** The same, for a step that left too much of its work undone for longer than the budget. */
    public StepVerdict overloaded() {
        return status == Status.OK ? new StepVerdict(budgetMs, Status.OVER, enforced, checked) : this;
    }

    /** Whether this step fails the run. */
    public boolean fails() {
        return switch (status) {
            case OK, UNBUDGETED -> false;
            case OVER -> enforced;
            case WRONG, ERROR, SKIPPED -> true;
        };
    }
}
