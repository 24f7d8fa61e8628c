package org.permbench.client;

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

    void clear() {
        Arrays.fill(counts, 0);
        Arrays.fill(nanos, 0);
    }
}
