package org.permbench.stats;

import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Latency;
import org.permbench.result.Slices;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/** A figure on which variants are compared. */
public enum Metric {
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

    /** The log ratio of each pair of blocks in which both sides have this figure. */
    public double[] logRatios(List<Slices.Block> candidate, List<Slices.Block> reference) {
        DoubleStream.Builder logs = DoubleStream.builder();
        for (int i = 0; i < Math.min(candidate.size(), reference.size()); i++) {
            Double ours = of(candidate.get(i));
            Double theirs = of(reference.get(i));
            if (ours != null && theirs != null && ours > 0 && theirs > 0) {
                logs.add(Math.log(ours / theirs));
            }
        }
        return logs.build().toArray();
    }

    private @Nullable Double of(Slices.Block block) {
        return switch (this) {
            case P50 -> block.p50Ms();
            case P95 -> block.p95Ms();
            case THROUGHPUT -> block.tps();
        };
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
