package org.permbench.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.permbench.calibrate.Calibration;
import org.permbench.load.Measurement;
import org.permbench.plan.Pace;
import org.permbench.plan.Step;
import org.permbench.result.Slices;
import org.permbench.stats.LogRatio;

/** Measures one step in many short turns, each beside a turn of pgbench, in random order and on new connections. */
final class CalibrationRunner {
    private static final Duration USUAL_TURN = Duration.ofMillis(400);
    private static final Duration SHORTEST_WARMUP = Duration.ofMillis(100);
    private static final int FEWEST_TRANSACTIONS_A_TURN = 20;

    private CalibrationRunner() {}

    static void run(StepLoad.Generator generator, PreparedStep prepared, Calibration calibration)
            throws InterruptedException {
        Step step = prepared.step;
        try (StepLoad load = new StepLoad(generator, List.of(prepared), step.pace())) {
            if (load.steps().isEmpty()) {
                return;
            }
            load.warmUpJvm(null);
            Duration half = Collections.max(List.of(step.pace().warmup(), SHORTEST_WARMUP))
                    .dividedBy(2);
            Duration transaction = load.warmUp(Pace.closed(half, half), null)
                    .get(0)
                    .meanTransaction(step.clients())
                    .orElse(half);
            Duration wanted =
                    Collections.max(List.of(USUAL_TURN, transaction.multipliedBy(FEWEST_TRANSACTIONS_A_TURN)));
            long turns = Math.max(LogRatio.MIN_SAMPLES, step.pace().duration().dividedBy(wanted));
            Duration length = step.pace().duration().dividedBy(turns);
            Pace turn = Pace.closed(length.dividedBy(4), length);
            SplittableRandom random = new SplittableRandom(step.seed());
            for (long i = 0; i < turns && load.isLive() && !prepared.draft.failed(); i++) {
                boolean ownFirst = random.nextBoolean();
                Optional<Measurement> first = ownFirst ? Optional.of(ownTurn(generator, load, turn)) : Optional.empty();
                generator.clients().disconnect();
                prepared.tidy();
                List<Slices.Block> theirs = calibration.runPgbench(
                        step, prepared.database, new Calibration.Turn(turn, transaction, random.nextLong() >>> 1));
                Measurement own = first.isPresent() ? first.get() : ownTurn(generator, load, turn);
                calibration.add(
                        step,
                        IntStream.range(0, prepared.workloads())
                                .mapToObj(own::block)
                                .toList(),
                        theirs);
                transaction = own.meanTransaction(step.clients()).orElse(transaction);
            }
            prepared.submit(load.results(0, PreparedStep.Standing.STEP, part -> null), load.total(0));
        }
    }

    private static Measurement ownTurn(StepLoad.Generator generator, StepLoad load, Pace turn)
            throws InterruptedException {
        load.steps().get(0).tidy();
        generator.clients().reconnect();
        return load.measure(turn, null).get(0);
    }
}
