package org.permbench.advise;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.permbench.answer.Outcome;
import org.permbench.client.Client;
import org.permbench.script.Value;
import org.permbench.seed.Probes;
import org.permbench.seed.VariantDatabase;
import org.permbench.suite.Phase;
import org.permbench.suite.Probe;

/** Checks answers off the clock. Every transaction that is timed has its own checked too. */
final class AnswerTrial {
    private static final int MOST_ROWS = 50;
    private static final Duration TIME = Duration.ofMillis(150);

    private AnswerTrial() {}

    /** Runs a workload for some of its feeder's rows, and for one at least. */
    static void require(Snapshot snapshot, ProfiledWorkload workload, long seed) throws Rejection {
        if (workload.onlyReads()) {
            require(snapshot.of(workload.phase()), workload, seed);
        } else {
            try (VariantDatabase copy = snapshot.copy(workload.phase())) {
                require(copy, workload, seed);
            }
        }
    }

    /** The suite's own probes and checksums. */
    static void requireProbes(Snapshot snapshot, Phase phase, List<ProfiledWorkload> workloads, long seed)
            throws Rejection {
        List<Probe> probes = Stream.concat(
                        phase.probes().stream(),
                        workloads.stream()
                                .filter(workload -> workload.phase().equals(phase.name()))
                                .flatMap(workload -> workload.workload().probes().stream()))
                .filter(probe -> !probe.beforeSeed() && !probe.warn())
                .toList();
        if (probes.isEmpty() && phase.checksum().isEmpty()) {
            return;
        }
        try (VariantDatabase copy = snapshot.copy(phase.name())) {
            Probes runner = new Probes(copy, seed);
            Optional<String> failure = Stream.concat(
                            phase.checksum().stream()
                                    .flatMap(checksum -> runner.sum(phase.name(), 1, checksum).failure().stream()),
                            probes.stream().flatMap(probe -> runner.run(probe, warning -> {}).stream()))
                    .findFirst();
            if (failure.isPresent()) {
                throw new Rejection("A probe or the checksum of phase " + phase.name() + " fails: " + failure.get());
            }
        }
    }

    private static void require(VariantDatabase database, ProfiledWorkload workload, long seed) throws Rejection {
        try (Client client = database.client(database.protocol(), seed, 0)) {
            long end = System.nanoTime() + TIME.toNanos();
            Iterator<List<Value>> rows =
                    ProfiledWorkload.someRows(workload.job(), MOST_ROWS).iterator();
            do {
                Outcome outcome = client.transact(workload.job(), rows.next());
                if (!outcome.isRight()) {
                    throw new Rejection("The workload " + workload.name() + " fails: " + outcome.message());
                }
            } while (rows.hasNext() && System.nanoTime() - end < 0);
        }
    }
}
