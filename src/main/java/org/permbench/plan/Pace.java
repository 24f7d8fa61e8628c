package org.permbench.plan;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long and how fast a step runs.
 *
 * @param warmupTransactions for each client, in place of {@code warmup}
 * @param transactions for each client, in place of {@code duration}
 * @param rate the total per second; null for a closed loop
 */
public record Pace(
        Duration warmup,
        @Nullable Integer warmupTransactions,
        Duration duration,
        @Nullable Integer transactions,
        @Nullable Double rate)
        implements Serializable {
    /** The server plans a statement anew for its first five executions, and the sixth may build the generic plan. */
    public static final int RUNS_TO_GENERIC_PLAN = 7;

    /** A closed loop of a fixed length. */
    public static Pace closed(Duration warmup, Duration duration) {
        return new Pace(warmup, null, duration, null, null);
    }

    public Pace withRate(@Nullable Double perSecond) {
        return new Pace(warmup, warmupTransactions, duration, transactions, perSecond);
    }

    /** The transactions that each client runs before any clock starts, taking the workloads in turn. */
    public long primingTransactions(int workloads) {
        if (warmupTransactions != null) {
            return warmupTransactions;
        }
        return warmup.isZero() ? 0 : (long) RUNS_TO_GENERIC_PLAN * workloads;
    }

    /** The length of the warm-up that follows the priming. */
    public long warmupNanos() {
        return warmupTransactions == null ? warmup.toNanos() : 0;
    }

    /** The most transactions that a client times. */
    public long mostTransactions() {
        return transactions == null ? Long.MAX_VALUE : transactions;
    }

    /** How long it takes, as far as that can be known: a fixed number of transactions counts as a second. */
    double seconds() {
        return (warmupTransactions == null ? warmup.toMillis() / 1e3 : 0)
                + (transactions == null ? duration.toMillis() / 1e3 : 1);
    }
}
