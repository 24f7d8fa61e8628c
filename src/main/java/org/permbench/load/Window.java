package org.permbench.load;

import org.jspecify.annotations.Nullable;
import org.permbench.plan.Pace;

/**
 * The measured part of a step, in the ticker's nanoseconds. A transaction belongs to it if it is sent within it.
 *
 * @param transactions the most that each client sends within it
 * @param schedule null in a closed loop
 */
record Window(
        long warmupStart,
        long start,
        long end,
        long transactions,
        @Nullable Schedule schedule) {
    /** The window that follows a warm-up starting at {@code now}. */
    static Window after(long now, Pace pace, long seed) {
        long start = now + (pace.warmupTransactions() == null ? pace.warmup().toNanos() : 0);
        Integer transactions = pace.transactions();
        Double rate = pace.rate();
        return new Window(
                now,
                start,
                transactions == null ? start + pace.duration().toNanos() : Long.MAX_VALUE,
                transactions == null ? Long.MAX_VALUE : transactions,
                rate == null ? null : new Schedule(rate, now, seed));
    }
}
