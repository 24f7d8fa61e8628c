package org.permbench.run;

import java.util.List;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/**
 * Narrows down the highest rate whose p95 is within budget, by halving. No open loop can sustain more than the closed
 * loop's throughput, so that is the upper bound.
 */
final class RateSearch {
    private double passed;
    private double failed;

    RateSearch(double closedLoopPerSecond) {
        failed = closedLoopPerSecond;
    }

    /** A whole number, and at least 1. */
    double next() {
        return Math.max(1, Math.rint((passed + failed) / 2));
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
