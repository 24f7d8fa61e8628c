package org.permbench.load;

import java.util.List;

/**
 * Takes one client's timings into a primitive buffer, and passes them to the step's shared tallies in batches. So
 * memory grows neither with the step's length nor, by a histogram each, with its clients.
 */
final class Recorder {
    private static final int BATCH = 256;
    private static final int FIELDS = 5;

    final Samples samples;
    private final List<Tally> tallies;
    private final long[] buffer = new long[BATCH * FIELDS];
    private int used;
    private long lastEnd;

    Recorder(List<Tally> tallies, Samples samples) {
        this.tallies = tallies;
        this.samples = samples;
    }

    Tally tally(int part) {
        return tallies.get(part);
    }

    /** Times are nanoseconds from the window's start. A transaction that was not right enters no figure. */
    void add(int part, boolean right, int retries, long due, long start, long end) {
        samples.add(part, right, due, end);
        lastEnd = end;
        if (!right) {
            return;
        }
        buffer[used++] = part;
        buffer[used++] = retries;
        buffer[used++] = due;
        buffer[used++] = start;
        buffer[used++] = end;
        if (used == buffer.length) {
            flush();
        }
    }

    void flush() {
        synchronized (tallies) {
            for (int i = 0; i < used; i += FIELDS) {
                tallies.get((int) buffer[i]).add(buffer[i + 1], buffer[i + 2], buffer[i + 3], buffer[i + 4]);
            }
        }
        used = 0;
    }

    long lastEnd() {
        return lastEnd;
    }
}
