package org.permbench.stats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The logarithm of a ratio, estimated from rounds or from blocks of slices. It assumes positive figures whose noise is
 * independent from one to the next and roughly log-normal.
 *
 * @param allowance a margin for what the samples cannot show, which is added to theirs in quadrature
 * @param rounds the pairs, or the rounds of the shorter side
 * @param blocks the paired blocks of all rounds; 0 for whole steps
 */
public record LogRatio(
        double mean, double standardError, double degreesOfFreedom, double allowance, int rounds, int blocks) {
    /** The fewest rounds of whole steps, or blocks of slices, that give an interval. */
    public static final int MIN_SAMPLES = 3;

    /** Two servers that are set up alike still differ for as long as they live. This bounds that, for 95% of pairs. */
    public static final double SERVER_ALLOWANCE = 0.016;

    private static final double Z_95 = 1.96;

    /** From figures that were measured in pairs, in the same order. */
    public static LogRatio paired(double[] candidate, double[] reference) {
        return ofPairs(IntStream.range(0, candidate.length)
                .mapToDouble(i -> Math.log(candidate[i] / reference[i]))
                .toArray());
    }

    /** From the log ratio of each pair. */
    public static LogRatio ofPairs(double[] logs) {
        return ofRounds(logs, 0);
    }

    /**
     * From the log ratios of each round's blocks. Rounds that agree as well as servers usually do share out the allowance.
     * If they disagree by more, the servers differ by more, and the interval comes from the rounds alone.
     */
    public static LogRatio sliced(List<double[]> rounds) {
        int count = rounds.size();
        int blocks = rounds.stream().mapToInt(round -> round.length).sum();
        List<TrimmedMean> each = rounds.stream().map(TrimmedMean::of).toList();
        double[] means = each.stream().mapToDouble(TrimmedMean::mean).toArray();
        double within = each.stream().mapToDouble(TrimmedMean::variance).sum() / count;
        if (blocks - count < MIN_SAMPLES - 1) {
            return ofRounds(means, 0);
        }
        double expected = within + Math.pow(SERVER_ALLOWANCE / Z_95, 2);
        if (count > 1
                && (count - 1) * count * varianceOfMean(means) / expected
                        > ChiSquaredDistribution.of(count - 1).inverseSurvivalProbability(0.01)) {
            return ofRounds(means, blocks);
        }
        return new LogRatio(
                mean(means),
                Math.sqrt(within / count),
                each.stream().mapToInt(TrimmedMean::degreesOfFreedom).sum(),
                SERVER_ALLOWANCE / Math.sqrt(count),
                count,
                blocks);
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
                mean(a) - mean(b), Math.sqrt(va + vb), Double.isFinite(freedom) ? freedom : rounds - 1, 0, rounds, 0);
    }

    public boolean hasInterval() {
        return Math.max(rounds, blocks) >= MIN_SAMPLES;
    }

    /** The ratio with a t interval, widened so that this many such intervals all hold with 95% (Bonferroni). */
    public Ratio ratio(int comparisons) {
        if (!hasInterval()) {
            return new Ratio(Math.exp(mean), null);
        }
        double margin = Math.hypot(sampleMargin(comparisons), allowance);
        return new Ratio(Math.exp(mean), new Ratio.Interval(Math.exp(mean - margin), Math.exp(mean + margin)));
    }

    /** The part of the margin that more samples would narrow. */
    public double sampleMargin(int comparisons) {
        return TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(0.025 / comparisons) * standardError;
    }

    private static LogRatio ofRounds(double[] logs, int blocks) {
        return new LogRatio(mean(logs), Math.sqrt(varianceOfMean(logs)), logs.length - 1, 0, logs.length, blocks);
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
