package org.permbench.result;

/**
 * How the transactions of the measured window ended. The first four are disjoint.
 *
 * @param transactions those with the right answer, which alone enter latency and throughput
 * @param retries repeated tries after a serialization failure or a deadlock
 */
public record Counts(long transactions, long errors, long wrong, long timeouts, long retries) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

    public long failures() {
        return errors + wrong + timeouts;
    }
}
