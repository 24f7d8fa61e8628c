package org.permbench.load;

import java.util.SplittableRandom;

/** The start times of an open loop: one Poisson process for the total rate, which the clients share. */
final class Schedule {
    private final double meanGapNanos;
    private final SplittableRandom random;
    private final long origin;
    private double elapsed;

    Schedule(double perSecond, long origin, long seed) {
        this.meanGapNanos = 1e9 / perSecond;
        this.origin = origin;
        this.random = new SplittableRandom(seed);
    }

    /** Hands out the next start time. It never depends on how the transactions before it fared. */
    synchronized long next() {
        elapsed += -Math.log(1 - random.nextDouble()) * meanGapNanos;
        return origin + (long) elapsed;
    }

    /** Uses up the start times before {@code end}, and counts them. */
    long drain(long end) {
        long count = 0;
        while (next() < end) {
            count++;
        }
        return count;
    }
}
