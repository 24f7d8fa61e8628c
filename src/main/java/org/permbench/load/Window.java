package org.permbench.load;

import org.jspecify.annotations.Nullable;
import org.permbench.plan.Pace;

/**
 * A stretch of load on one target, in the clock's nanoseconds. A transaction is timed if it is sent from {@code start}
 * and before {@code end}.
 *
 * @param origin where the target's timeline would have begun, had it run without a break
 * @param transactions the most that each client times, in all the stretches of one request
 * @param schedule null in a closed loop
 */
record Window(
        long warmupStart,
        long start,
        long end,
        long origin,
        long transactions,
        @Nullable Schedule schedule) {
    /** The whole of a request, after a warm-up that starts at {@code now}. */
    static Window after(long now, WindowRequest request) {
        Pace pace = request.pace();
        long start = now + pace.warmupNanos();
        Double rate = pace.rate();
        return new Window(
                now,
                start,
                pace.transactions() == null ? start + pace.duration().toNanos() : Long.MAX_VALUE,
                start - request.elapsedNanos().get(0),
                pace.mostTransactions(),
                rate == null ? null : new Schedule(rate, now, request.seed()));
    }
}
