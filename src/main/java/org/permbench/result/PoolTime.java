package org.permbench.result;

/**
 * A transaction's mean time in the run's own pooler, by PgBouncer's counters. The workloads of a mix share it.
 *
 * @param waitMs for a server connection
 * @param serverMs on one
 */
public record PoolTime(double waitMs, double serverMs) {
    public PoolTime {
        waitMs = Decimals.three(waitMs);
        serverMs = Decimals.three(serverMs);
    }
}
