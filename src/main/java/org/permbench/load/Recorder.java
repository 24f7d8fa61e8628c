package org.permbench.load;

import java.util.List;

/**
 * Takes one client's timings into a primitive buffer, and passes them to the window's shared tallies in batches. So memory
 * grows neither with the step's length nor, by a histogram each, with its clients. Times are the clock's.
 */
final class Recorder {
    private static final int BATCH = 256;
    private static final int FIELDS = 5;

    final Samples samples;

    private final List<Tally> tallies;
    private final int client;
    private final TransactionObserver observer;
    private final long[] buffer = new long[BATCH * FIELDS];
    private int used;
    private long origin;
    private long firstStart = -1;
    private long lastEnd;
    private long busyNanos;
    private long timedNanos;
    private long untimed;
    private long untimedNanos;

    Recorder(List<Tally> tallies, Samples samples, int client, TransactionObserver observer) {
        this.client = client;
        this.observer = observer;
        this.tallies = tallies;
        this.samples = samples;
    }

    Tally tally(int part) {
        return tallies.get(part);
    }

    /** Begins a stretch of load, on a timeline that starts at {@code timelineOrigin}. */
    void open(long timelineOrigin) {
        origin = timelineOrigin;
        firstStart = -1;
    }

    /** A transaction that was not right enters no figure. */
    void add(int part, boolean right, int retries, long due, long start, long end) {
        samples.add(part, right, due, end);
        observer.timed(client, part, right, end - due);
        if (firstStart < 0) {
            firstStart = start;
        }
        lastEnd = end;
        timedNanos += end - start;
        if (!right) {
            return;
        }
        buffer[used++] = part;
        buffer[used++] = retries;
        buffer[used++] = due - origin;
        buffer[used++] = start - origin;
        buffer[used++] = end - origin;
        if (used == buffer.length) {
            flush();
        }
    }

    /** A transaction of the warm-up or of a lead-in. */
    void addUntimed(long nanos) {
        untimed++;
        untimedNanos += nanos;
    }

    SentWork timed() {
        return new SentWork(recorded(), timedNanos);
    }

    SentWork untimed() {
        return new SentWork(untimed, untimedNanos);
    }

    /** Ends the stretch. */
    void close() {
        flush();
        busyNanos += firstStart < 0 ? 0 : lastEnd - firstStart;
    }

    long recorded() {
        return samples.seen();
    }

    long lastEnd() {
        return lastEnd;
    }

    /** The time from the first start to the last end, over all stretches. */
    long busyNanos() {
        return busyNanos;
    }

    private void flush() {
        synchronized (tallies) {
            for (int i = 0; i < used; i += FIELDS) {
                tallies.get((int) buffer[i]).add(buffer[i + 1], buffer[i + 2], buffer[i + 3], buffer[i + 4]);
            }
        }
        used = 0;
    }
}
