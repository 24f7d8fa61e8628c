package org.permbench.run;

import java.time.Duration;
import java.util.Optional;
import org.permbench.load.WindowRequest;
import org.permbench.plan.Pace;
import org.permbench.plan.Step;
import org.permbench.stats.LogRatio;

/**
 * One block of a step in slices, cut to suit the slowest variant's transactions.
 *
 * @param pace what each variant gets in the block
 * @param reconnect whether it starts on new connections
 */
record BlockShape(Pace pace, WindowRequest.Slicing slicing, boolean reconnect) {
    static final int USUAL_BLOCKS = 20;

    /** For as long as the transactions' length is unknown. */
    static final WindowRequest.Slicing FIRST_SLICING = new WindowRequest.Slicing(Duration.ZERO, Duration.ofMillis(10));

    private static final int FEWEST_BLOCKS = 5;
    private static final long SHORTEST_BLOCK = Duration.ofMillis(100).toNanos();
    private static final long LONGEST_BLOCK = Duration.ofMillis(500).toNanos();
    private static final long SHORTEST_SLICE = Duration.ofMillis(10).toNanos();
    private static final int MOST_TRANSACTIONS_A_SLICE = 20;
    private static final int FEWEST_TRANSACTIONS_A_BLOCK = 5;

    /** {@code slowest} is the longest mean transaction of any variant so far; {@code index} counts blocks from 0. */
    static BlockShape of(Step step, Optional<Duration> slowest, int index) {
        Pace pace = step.pace();
        long transaction = slowest.orElse(Duration.ZERO).toNanos();
        // At a slice's end the clients finish one by one, and the more they are, the longer a slice must be to hide
        // that.
        long wanted =
                Math.max(SHORTEST_SLICE, transaction * Math.min(MOST_TRANSACTIONS_A_SLICE, 4 + 2L * step.clients()));
        Integer transactions = pace.transactions();
        if (transactions != null) {
            // A count is exact, so nothing untimed is sent between its transactions.
            int blocks = blocksOf(transactions);
            int quota = (int) ((long) transactions * (index + 1) / blocks - (long) transactions * index / blocks);
            return new BlockShape(
                    new Pace(Duration.ZERO, null, pace.duration(), quota, null),
                    new WindowRequest.Slicing(Duration.ZERO, Duration.ofNanos(wanted)),
                    false);
        }
        long whole = pace.duration().toNanos();
        long slice = Math.min(wanted, whole / FEWEST_BLOCKS);
        long usual = Math.min(
                LONGEST_BLOCK, Math.max(whole / USUAL_BLOCKS, Math.min(SHORTEST_BLOCK, whole / FEWEST_BLOCKS)));
        long block = Math.max(slice, usual);
        long leadIn = slowest.isEmpty() || slice < wanted ? 0 : Math.max(slice / 10, transaction);
        // Where a backend lands matters to quick transactions alone, and priming slow ones anew would take longer than
        // the block.
        boolean reconnect = index > 0
                && transaction
                                * Pace.RUNS_TO_GENERIC_PLAN
                                * step.subject().members().size()
                        < block / 2;
        return new BlockShape(
                Pace.closed(Duration.ofNanos(reconnect ? block / 5 : 0), Duration.ofNanos(block)),
                new WindowRequest.Slicing(Duration.ofNanos(leadIn), Duration.ofNanos(slice)),
                reconnect);
    }

    /** How many blocks a fixed number of transactions is cut into. */
    static int blocksOf(int transactions) {
        return Math.min(
                USUAL_BLOCKS,
                Math.max(transactions / FEWEST_TRANSACTIONS_A_BLOCK, Math.min(transactions, LogRatio.MIN_SAMPLES)));
    }
}
