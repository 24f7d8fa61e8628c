package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One workload's figures in one step. A mix gives one for each of its workloads.
 *
 * @param seconds the length of the measured window; in a closed loop, the mean time from a client's first start to its last end
 * @param tps right answers per second; null if there were none
 * @param recorded true if the expected answers were recorded from the first variant, and otherwise null
 * @param withoutPolicies null unless {@code rls-cost} measured it
 */
@JsonPropertyOrder({"key", "latency", "tps", "verdict", "counts", "seconds", "detail"})
public record StepResult(
        @JsonUnwrapped StepKey key,
        double seconds,
        @JsonUnwrapped Latency latency,
        @Nullable Double tps,
        @JsonUnwrapped Counts counts,
        @JsonUnwrapped StepVerdict verdict,
        @JsonUnwrapped StepDetail detail,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean recorded,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable WithoutPolicies withoutPolicies) {

    public StepResult {
        seconds = Decimals.three(seconds);
        tps = Decimals.threeOrNull(tps);
    }

    public StepResult(
            StepKey key,
            double seconds,
            Latency latency,
            @Nullable Double tps,
            Counts counts,
            StepVerdict verdict,
            StepDetail detail) {
        this(key, seconds, latency, tps, counts, verdict, detail, null, null);
    }

    public StepResult withRecordedAnswers() {
        return new StepResult(key, seconds, latency, tps, counts, verdict, detail, true, withoutPolicies);
    }

    public StepResult with(WithoutPolicies figures) {
        return new StepResult(key, seconds, latency, tps, counts, verdict, detail, recorded, figures);
    }

    /** For a workload of a mix whose turn never came. It has no figures, so no budget applies, and it fails nothing. */
    public StepResult asNeverDrawn() {
        StepVerdict none = new StepVerdict(verdict.budgetMs(), Status.UNBUDGETED, false, verdict.checked());
        return new StepResult(
                key, seconds, latency, tps, counts, none, detail.withoutProblems(), recorded, withoutPolicies);
    }

    public boolean wasNeverDrawn() {
        return counts.transactions() == 0 && verdict.status() == Status.UNBUDGETED;
    }

    public boolean hasRecordedAnswers() {
        return Boolean.TRUE.equals(recorded);
    }

    /** A step that ran; its throughput follows from its transactions and seconds. */
    public static StepResult measured(
            StepKey key, double seconds, Latency latency, Counts counts, StepVerdict verdict, StepDetail detail) {
        Double tps = counts.transactions() > 0 && seconds > 0 ? Double.valueOf(counts.transactions() / seconds) : null;
        return new StepResult(key, seconds, latency, tps, counts, verdict, detail);
    }

    /** A step without figures: one that could not start ({@code ERROR}) or was never reached ({@code SKIPPED}). */
    public static StepResult unmeasured(StepKey key, StepVerdict verdict, List<Problem> problems) {
        StepDetail detail = new StepDetail(null, List.of(), List.of(), problems, null, null);
        return new StepResult(key, 0, Latency.NONE, null, Counts.NONE, verdict, detail);
    }
}
