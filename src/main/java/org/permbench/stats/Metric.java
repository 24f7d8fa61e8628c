package org.permbench.stats;

import org.jspecify.annotations.Nullable;
import org.permbench.result.Latency;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/** A figure on which variants are compared. */
enum Metric {
    P50,
    P95,
    THROUGHPUT;

    /** Null where the step gives no positive figure, or had a failed transaction. */
    @Nullable
    Double of(StepResult step) {
        if (step.verdict().status() == Status.WRONG || step.verdict().status() == Status.ERROR) {
            return null;
        }
        Latency latency = step.latency();
        Double value =
                switch (this) {
                    case P50 -> unrounded(latency.p50Ms(), latency, 50);
                    case P95 -> unrounded(latency.p95Ms(), latency, 95);
                    case THROUGHPUT -> step.tps();
                };
        return value != null && value > 0 ? value : null;
    }

    /** Whole microseconds can make the rounds of a fast workload look alike, and its interval far too narrow. */
    private static @Nullable Double unrounded(@Nullable Double statedMs, Latency latency, double percentile) {
        if (statedMs == null || statedMs >= 1) {
            return statedMs;
        }
        return latency.decode()
                .map(nanos -> nanos.getValueAtPercentile(percentile) / 1e6)
                .filter(exact -> Math.abs(exact - statedMs) < 0.001)
                .orElse(statedMs);
    }
}
