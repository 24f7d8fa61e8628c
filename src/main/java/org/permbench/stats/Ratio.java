package org.permbench.stats;

import org.jspecify.annotations.Nullable;

/**
 * A candidate's figure over its reference's: a ratio of geometric means over rounds or blocks.
 *
 * @param interval null under three rounds or blocks
 */
public record Ratio(double estimate, @Nullable Interval interval) {
    /** A two-sided confidence interval. */
    public record Interval(double low, double high) {
        /** As a fraction of the estimate, on the wider side: 0.02 is 2%. */
        public double halfWidth() {
            return Math.sqrt(high / low) - 1;
        }

        /** Beyond half as much again, its ends tell a reader nothing that words would not. */
        public boolean isTooWide() {
            return !(halfWidth() <= 0.5);
        }
    }
}
