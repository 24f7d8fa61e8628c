package org.permbench.stats;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The logarithm of a ratio, estimated from rounds. It assumes positive figures whose noise is independent from round
 * to round and roughly log-normal.
 *
 * @param rounds the pairs, or the rounds of the shorter side
 */
public record LogRatio(double mean, double standardError, double degreesOfFreedom, int rounds) {
    /** The fewest rounds that give an interval. */
    public static final int MIN_ROUNDS = 3;

    /** From figures that were measured in pairs, in the same order. */
    public static LogRatio paired(double[] candidate, double[] reference) {
        int pairs = candidate.length;
        double[] logs = IntStream.range(0, pairs)
                .mapToDouble(i -> Math.log(candidate[i] / reference[i]))
                .toArray();
        return new LogRatio(mean(logs), Math.sqrt(varianceOfMean(logs)), pairs - 1, pairs);
    }

    /** From independent figures whose variances may differ (Welch). */
    static LogRatio unpaired(double[] candidate, double[] reference) {
        double[] a = Arrays.stream(candidate).map(Math::log).toArray();
        double[] b = Arrays.stream(reference).map(Math::log).toArray();
        double va = varianceOfMean(a);
        double vb = varianceOfMean(b);
        double freedom = (va + vb) * (va + vb) / (va * va / (a.length - 1) + vb * vb / (b.length - 1));
        int rounds = Math.min(a.length, b.length);
        return new LogRatio(
                mean(a) - mean(b), Math.sqrt(va + vb), Double.isFinite(freedom) ? freedom : rounds - 1, rounds);
    }

    /** The ratio with a t interval, widened so that this many such intervals all hold with 95% (Bonferroni). */
    public Ratio ratio(int comparisons) {
        if (rounds < MIN_ROUNDS) {
            return new Ratio(Math.exp(mean), null);
        }
        double margin =
                TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(0.025 / comparisons) * standardError;
        return new Ratio(Math.exp(mean), new Ratio.Interval(Math.exp(mean - margin), Math.exp(mean + margin)));
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double varianceOfMean(double[] values) {
        double mean = mean(values);
        double squares = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
        return squares / Math.max(1, values.length - 1) / values.length;
    }
}
