package org.permbench.stats;

import java.util.Arrays;

/**
 * The mean of a round's blocks without the highest and the lowest fifth, which a few disturbed blocks cannot move. Its
 * variance is that of Tukey and McLaughlin, in which each block left out counts as the nearest one that is kept.
 */
record TrimmedMean(double mean, double variance, int degreesOfFreedom) {
    private static final int FEWEST_TO_TRIM = 10;

    static TrimmedMean of(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        int count = sorted.length;
        int cut = count < FEWEST_TO_TRIM ? 0 : count / 5;
        int kept = count - 2 * cut;
        double[] clamped = Arrays.stream(sorted)
                .map(value -> Math.max(sorted[cut], Math.min(sorted[count - 1 - cut], value)))
                .toArray();
        double centre = Arrays.stream(clamped).average().orElseThrow();
        double squares = Arrays.stream(clamped)
                .map(value -> (value - centre) * (value - centre))
                .sum();
        return new TrimmedMean(
                Arrays.stream(sorted, cut, count - cut).average().orElseThrow(),
                squares / kept / Math.max(1, kept - 1),
                kept - 1);
    }
}
