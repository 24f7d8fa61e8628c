package org.permbench.stats;

import org.jspecify.annotations.Nullable;

/**
 * A candidate's figure over its reference's: a ratio of geometric means over rounds.
 *
 * @param interval null under three rounds
 */
public record Ratio(double estimate, @Nullable Interval interval) {

    /** A two-sided confidence interval. */
    public record Interval(double low, double high) {}
}
