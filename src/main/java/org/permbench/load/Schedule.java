package org.permbench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;

/** The start times of an open loop: one Poisson process for the total rate, which the clients share. */
final class Schedule {
    private final double meanGapNanos;
    private final SplittableRandom random;
    private final long origin;
    private final List<Long> givenBack = new ArrayList<>();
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

    /** The window closed before the client that had this start time could use it. */
    synchronized void giveBack(long due) {
        givenBack.add(due);
    }

    /** Uses up the start times before {@code end}, and gives how long each had been due by then. */
    synchronized Histogram drain(long end) {
        Histogram waits = new Histogram(3);
        givenBack.forEach(due -> waits.recordValue(end - due));
        for (long due = next(); due < end; due = next()) {
            waits.recordValue(end - due);
        }
        return waits;
    }
}
