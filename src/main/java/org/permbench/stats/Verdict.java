package org.permbench.stats;

import java.util.Locale;
import java.util.function.BooleanSupplier;

/** What a ratio of latencies allows one to say. */
public enum Verdict {
    SLOWER,
    FASTER,
    SAME,
    INCONCLUSIVE,
    /** It took less time, and grants something else. */
    OTHER_ACCESS,
    /** Too few rounds for an interval. */
    NONE;

    public static Verdict of(Ratio latency, double threshold) {
        Ratio.Interval interval = latency.interval();
        if (interval == null) {
            return NONE;
        }
        if (interval.low() > 1 && latency.estimate() > 1 + threshold) {
            return SLOWER;
        }
        if (interval.high() < 1 && latency.estimate() < 1 - threshold) {
            return FASTER;
        }
        return interval.low() >= 1 - threshold && interval.high() <= 1 + threshold ? SAME : INCONCLUSIVE;
    }

    /** Nothing is faster than what it does not stand in for. */
    Verdict unless(BooleanSupplier accessDiffers) {
        return this == FASTER && accessDiffers.getAsBoolean() ? OTHER_ACCESS : this;
    }

    public String text() {
        return this == NONE ? "no verdict" : name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
