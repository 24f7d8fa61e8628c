package org.permbench.advise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.load.ClientGroup;
import org.permbench.load.Measurement;
import org.permbench.load.Target;
import org.permbench.load.WindowRequest;
import org.permbench.load.WorkloadPicker;
import org.permbench.plan.Pace;
import org.permbench.result.Median;
import org.permbench.result.Slices;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Metric;
import org.permbench.stats.Ratio;
import org.permbench.stats.Verdict;
import org.permbench.verdict.Advice;

/** Times one job on two databases, which take turns in slices as the variants of a run do. */
final class SliceTimer {
    private static final int BLOCKS = 10;

    /** For transactions so slow that each is a block of its own. */
    private static final int FEWEST_BLOCKS = 5;

    private static final Duration SHORTEST_SLICE = Duration.ofMillis(5);
    private static final Duration LONGEST_SLICE = Duration.ofMillis(50);
    private static final int TRANSACTIONS_A_SLICE = 6;

    /** Where a backend lands on the host matters only to transactions that are quicker than this. */
    private static final Duration QUICK = Duration.ofMillis(2);

    /**
     * What to time.
     *
     * @param before gives a client of the database without the change, like {@code after}
     */
    record Subject(
            Job job,
            Draw draw,
            IntFunction<Client> before,
            IntFunction<Client> after,
            int clients,
            boolean indexUpkeep) {}

    private final ClientGroup group = new ClientGroup(client -> new Thread(client, "permbench-client").start());
    private final Settings settings;
    private final SplittableRandom seeds;
    private final List<List<Slices.Block>> blocks = List.of(new ArrayList<>(), new ArrayList<>());

    /** The first warm-up is also that of the JVM. */
    private Duration warmup = Duration.ofMillis(400);

    SliceTimer(Settings settings, long seed) {
        this.settings = settings;
        this.seeds = new SplittableRandom(seed);
    }

    /**
     * The number of blocks is settled before the first, so that no result can cut its own measurement short.
     *
     * @param duration for each side
     * @param family how many intervals are to hold together
     */
    Advice.Timing time(Subject subject, Duration duration, int family) throws Rejection, InterruptedException {
        blocks.forEach(List::clear);
        try {
            for (IntFunction<Client> side : List.of(subject.before(), subject.after())) {
                WorkloadPicker picker = new WorkloadPicker(
                        List.of(new WorkloadPicker.Part(subject.job(), 1, subject.draw())),
                        false,
                        settings.traffic().zipfExponent());
                group.connect(new Target(side, picker), subject.clients());
            }
            boolean plansAnew = settings.traffic().protocols().stream().noneMatch(Protocol::prepares);
            Duration slowest = window(
                            subject,
                            new Pace(Duration.ZERO, plansAnew ? 0 : Pace.RUNS_TO_GENERIC_PLAN, warmup, null, null),
                            LONGEST_SLICE.dividedBy(2))
                    .stream()
                    .flatMap(side -> side.meanTransaction(subject.clients()).stream())
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            warmup = LONGEST_SLICE;
            measure(subject, duration, slowest);
        } finally {
            group.release();
        }
        double[] logs = Metric.P50.logRatios(blocks.get(1), blocks.get(0));
        if (logs.length < LogRatio.MIN_SAMPLES) {
            throw new Rejection("The workload " + subject.job().name() + " could not be timed");
        }
        Ratio p50 = LogRatio.sliced(List.of(logs)).ratio(family);
        return new Advice.Timing(
                subject.job().name(),
                median(blocks.get(0)),
                median(blocks.get(1)),
                p50,
                LogRatio.sliced(List.of(Metric.P95.logRatios(blocks.get(1), blocks.get(0))))
                        .ratio(family),
                Verdict.of(p50, settings.gates().threshold()),
                subject.indexUpkeep());
    }

    private void measure(Subject subject, Duration duration, Duration slowest) throws Rejection, InterruptedException {
        Duration slice = Collections.min(List.of(
                LONGEST_SLICE, Collections.max(List.of(SHORTEST_SLICE, slowest.multipliedBy(TRANSACTIONS_A_SLICE)))));
        Duration block = Collections.max(List.of(slice, duration.dividedBy(BLOCKS)));
        long count = Math.max(
                FEWEST_BLOCKS,
                Math.min(
                        BLOCKS,
                        2 * settings.traffic().duration().toNanos() / Math.max(block.toNanos(), slowest.toNanos())));
        boolean reconnects = slowest.compareTo(QUICK) < 0;
        for (int i = 0; i < count; i++) {
            if (reconnects) {
                group.reconnect();
            }
            List<Measurement> sides = window(subject, Pace.closed(reconnects ? slice : Duration.ZERO, block), slice);
            IntStream.range(0, 2)
                    .forEach(side -> blocks.get(side).add(sides.get(side).block(0)));
        }
    }

    private List<Measurement> window(Subject subject, Pace pace, Duration slice)
            throws Rejection, InterruptedException {
        List<Measurement> sides = group.run(
                new WindowRequest(
                        pace, new WindowRequest.Slicing(Duration.ZERO, slice), List.of(0L, 0L), seeds.nextLong(), 1000),
                () -> {});
        for (int side = 1; side >= 0; side--) {
            Measurement measurement = sides.get(side);
            if (measurement.hasFailures()) {
                throw new Rejection((subject.indexUpkeep() ? "Its cost to writes is unknown, as " : "The workload ")
                        + subject.job().name() + " fails" + (side == 0 ? " without it: " : ": ")
                        + measurement.firstProblem().or(measurement::fault).orElse(""));
            }
        }
        return sides;
    }

    private static double median(List<Slices.Block> blocks) {
        return Objects.requireNonNull(Median.of(blocks, Slices.Block::p50Ms));
    }
}
