package org.permbench.script;

import java.util.SplittableRandom;

/** pgbench's skewed distributions. Each draws from 0 to {@code size - 1}. */
final class Distributions {
    private Distributions() {}

    /** Inverts the distribution function of an exponential that is cut off at 1. */
    static long exponential(SplittableRandom random, long size, double rate) {
        require(rate > 0, "random_exponential", "above 0", rate);
        return scaled(-Math.log1p(random.nextDouble() * Math.expm1(-rate)) / rate, size);
    }

    /** A normal distribution that is cut off at {@code deviations} on each side. */
    static long gaussian(SplittableRandom random, long size, double deviations) {
        require(deviations >= 2, "random_gaussian", "at least 2", deviations);
        double normal;
        do {
            normal = random.nextGaussian();
        } while (Math.abs(normal) >= deviations);
        return scaled(0.5 + normal / deviations / 2, size);
    }

    /** Devroye's rejection method for the zeta distribution, where ranks beyond the size are rejected too. */
    static long zipfian(SplittableRandom random, long size, double exponent) {
        require(exponent >= 1.001 && exponent <= 1000, "random_zipfian", "from 1.001 to 1000", exponent);
        double excess = exponent - 1;
        double bound = 1 - Math.pow(2, -excess);
        // Drawing only from the part of the envelope that lies within the size keeps exponents near 1 fast.
        double within = -Math.expm1(-excess * Math.log1p((double) size));
        while (true) {
            double rank = Math.floor(Math.exp(-Math.log1p(-random.nextDouble() * within) / excess));
            double envelope = -rank * Math.expm1(-excess * Math.log1p(1 / rank));
            if (rank <= (double) size && random.nextDouble() * envelope <= bound) {
                return Math.min((long) rank, size) - 1;
            }
        }
    }

    private static long scaled(double fraction, long size) {
        return Math.min((long) (fraction * (double) size), size - 1);
    }

    private static void require(boolean valid, String function, String range, double parameter) {
        if (!valid) {
            throw new EvaluationException(
                    "the parameter of " + function + "() must be " + range + ", but is " + ValueText.format(parameter));
        }
    }
}
