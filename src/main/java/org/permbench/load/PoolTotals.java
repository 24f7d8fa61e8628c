package org.permbench.load;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.permbench.result.PoolTime;

/** What a pooler counted while so many transactions were sent, timed or not. */
record PoolTotals(long waitMicros, long serverMicros, long transactions) implements Serializable {
    static final PoolTotals NONE = new PoolTotals(0, 0, 0);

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
