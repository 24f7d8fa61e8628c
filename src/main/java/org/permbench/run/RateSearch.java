package org.permbench.run;

import java.time.Duration;
import java.util.List;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/**
 * Narrows down the highest rate whose p95 is within budget, by halving. No open loop can sustain more than the closed
 * loop's throughput, so that is the upper bound.
 */
final class RateSearch {
    /** A p95 needs about this many transactions, so no trial is slower than it takes to get them. */
    private static final int FEWEST_TRANSACTIONS = 20;

    private final double lowest;
    private double passed;
    private double failed;

    RateSearch(double closedLoopPerSecond, Duration window) {
        lowest = Math.max(1, Math.min(closedLoopPerSecond / 2, FEWEST_TRANSACTIONS * 1e9 / window.toNanos()));
        failed = closedLoopPerSecond;
    }

    /** A whole number, and at least 1. */
    double next() {
        return Math.rint(Math.max(lowest, (passed + failed) / 2));
    }

    /** Takes the results of the trial at {@link #next}. */
    void add(List<StepResult> trial) {
        double rate = next();
        if (trial.stream()
                .map(result -> result.verdict().status())
                .allMatch(status -> status == Status.OK || status == Status.UNBUDGETED)) {
            passed = rate;
        } else {
            failed = rate;
        }
    }

    boolean foundAny() {
        return passed > 0;
    }
}
