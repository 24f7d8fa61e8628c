package org.permbench.load;

import java.util.Arrays;

/** How often each statement of a program ran, and for how long in all. A batch counts as its main statement. */
final class StatementTimes {
    final long[] counts;
    final long[] nanos;

    StatementTimes(int statements) {
        counts = new long[statements];
        nanos = new long[statements];
    }

    void add(int statement, long elapsedNanos) {
        counts[statement]++;
        nanos[statement] += elapsedNanos;
    }

    void add(StatementTimes other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
            nanos[i] += other.nanos[i];
        }
    }

    void clear() {
        Arrays.fill(counts, 0);
        Arrays.fill(nanos, 0);
    }
}
