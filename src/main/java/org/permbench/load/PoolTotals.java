package org.permbench.load;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.permbench.result.PoolTime;

/** The time that so many timed transactions spent in a pooler. */
record PoolTotals(long waitMicros, long serverMicros, long transactions) implements Serializable {
    static final PoolTotals NONE = new PoolTotals(0, 0, 0);

    /**
     * The timed transactions' part of what a pooler counted for all that were sent. The wait is shared out by time and the
     * server's time by number, as the queue takes a part of the warm-up to build up.
     */
    static PoolTotals of(long waitMicros, long serverMicros, SentWork sent, SentWork timed) {
        return timed.nanos() == 0
                ? NONE
                : new PoolTotals(
                        Math.round((double) waitMicros * (double) timed.nanos() / (double) sent.nanos()),
                        Math.round(
                                (double) serverMicros * (double) timed.transactions() / (double) sent.transactions()),
                        timed.transactions());
    }

    PoolTotals plus(PoolTotals other) {
        return new PoolTotals(
                waitMicros + other.waitMicros, serverMicros + other.serverMicros, transactions + other.transactions);
    }

    /** Null if nothing was counted. */
    @Nullable
    PoolTime mean() {
        return transactions == 0
                ? null
                : new PoolTime(waitMicros / 1e3 / (double) transactions, serverMicros / 1e3 / (double) transactions);
    }
}
