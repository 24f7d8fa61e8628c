package org.permbench.run;

import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.permbench.load.Measurement;
import org.permbench.plan.Pace;
import org.permbench.settings.Protocol;

/**
 * Warms up the generator itself. In a JVM's first seconds of load its compiler takes most of a core, which on a small
 * machine comes out of the server's share. So until it has once been quiet for a protocol, short windows that count for
 * nothing go before a step. Being whole windows, they also teach it the paths that open and close one.
 */
final class JvmWarmup {
    private static final Duration WARMUP = Duration.ofMillis(50);
    private static final Duration WINDOW = Duration.ofMillis(450);
    private static final long QUIET_COMPILER_MILLIS = 25;

    /** The JVM counts a compilation's time only when it ends, and one can last longer than a window. */
    private static final int QUIET_WINDOWS = 3;

    /** Fewer in a window leave the compiler quiet for want of work, and a faster step may follow. */
    private static final int FEWEST_TRANSACTIONS = 300;

    /** Before one step, this takes at most this many times the step's own warm-up. */
    private static final int MOST_WARMUPS = 4;

    /** Runs the step's clients for one window on each variant. */
    interface Trial {
        List<Measurement> run(Pace pace) throws InterruptedException;
    }

    private final Set<Protocol> warm = EnumSet.noneOf(Protocol.class);

    /** Stops at a window in which a transaction failed. */
    void run(Set<Protocol> protocols, Pace pace, int variants, LongSupplier compilerMillis, Trial trial)
            throws InterruptedException {
        if (pace.warmupTransactions() != null) {
            return;
        }
        long end = System.nanoTime()
                + pace.warmup().multipliedBy(MOST_WARMUPS).minus(WINDOW).toNanos();
        int quietWindows = 0;
        while (!warm.containsAll(protocols) && System.nanoTime() - end < 0) {
            long before = compilerMillis.getAsLong();
            List<Measurement> window = trial.run(
                    new Pace(WARMUP.dividedBy(variants), null, WINDOW.dividedBy(variants), null, pace.rate()));
            boolean quiet = compilerMillis.getAsLong() - before <= QUIET_COMPILER_MILLIS;
            if (window.stream().anyMatch(Measurement::hasFailures)
                    || (quiet
                            && window.stream()
                                            .mapToLong(Measurement::transactions)
                                            .sum()
                                    < FEWEST_TRANSACTIONS)) {
                return;
            }
            quietWindows = quiet ? quietWindows + 1 : 0;
            if (quietWindows == QUIET_WINDOWS) {
                warm.addAll(protocols);
            }
        }
    }
}
