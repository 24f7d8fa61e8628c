package org.permbench.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.load.ClientGroup;
import org.permbench.load.Measurement;
import org.permbench.plan.Pace;
import org.permbench.plan.Step;
import org.permbench.result.Slices;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Metric;
import org.permbench.suite.Workload;

/** Measures one step on several variants that take turns in slices, block by block. */
final class SliceRunner {
    private final StepLoad load;
    private final ClientGroup clients;
    private final Optional<PrecisionGoal> precision;
    private final Step step;

    /** By variant, by workload, and then in order. */
    private final List<List<List<Slices.Block>>> blocks = new ArrayList<>();

    private Optional<Duration> slowest = Optional.empty();

    private SliceRunner(StepLoad load, ClientGroup clients, Optional<PrecisionGoal> precision) {
        this.load = load;
        this.clients = clients;
        this.precision = precision;
        this.step = load.steps().get(0).step;
        load.steps()
                .forEach(each -> blocks.add(Stream.<List<Slices.Block>>generate(ArrayList::new)
                        .limit(each.workloads())
                        .toList()));
    }

    /** {@code group} marks these steps' results as belonging together. */
    static void run(
            StepLoad.Generator generator, List<PreparedStep> steps, Optional<PrecisionGoal> precision, int group)
            throws InterruptedException {
        try (StepLoad load = new StepLoad(generator, steps, steps.get(0).step.pace())) {
            if (!load.steps().isEmpty()) {
                new SliceRunner(load, generator.clients(), precision).run(group);
            }
        }
    }

    private void run(int group) throws InterruptedException {
        boolean pinned = load.steps().stream().allMatch(PreparedStep::mayBePinned) && clients.pin();
        load.warmUpJvm(BlockShape.FIRST_SLICING);
        warmUp();
        load.watch();
        Duration slice = Duration.ZERO;
        for (int index = 0; load.isLive() && wantsMore(index); index++) {
            BlockShape shape = BlockShape.of(step, slowest, index);
            if (shape.reconnect()) {
                clients.reconnect();
            }
            add(load.measure(shape.pace(), shape.slicing()));
            slice = shape.slicing().length();
        }
        precision.ifPresent(goal ->
                contrasts().forEach((contrast, owner) -> goal.finish(contrast).ifPresent(owner.draft.warnings::add)));
        double sliceMs = slice.toNanos() / 1e6;
        for (int i = 0; i < blocks.size(); i++) {
            List<List<Slices.Block>> own = blocks.get(i);
            load.steps()
                    .get(i)
                    .submit(
                            load.results(
                                    i,
                                    PreparedStep.Standing.STEP,
                                    part -> new Slices(group, sliceMs, pinned, own.get(part))),
                            load.total(i));
        }
    }

    /** The step's warm-up is a window of its own here, as it also shows how long the transactions take. */
    private void warmUp() throws InterruptedException {
        Pace pace = step.pace();
        if (pace.warmupTransactions() != null) {
            load.warmUp(
                    new Pace(Duration.ZERO, pace.warmupTransactions(), Duration.ZERO, 0, null),
                    BlockShape.FIRST_SLICING);
        } else if (!pace.warmup().isZero()) {
            Duration half = pace.warmup().dividedBy(2);
            noteSlowest(load.warmUp(Pace.closed(half, half), BlockShape.FIRST_SLICING));
        }
    }

    private boolean wantsMore(int blocksDone) {
        Integer transactions = step.pace().transactions();
        if (transactions != null) {
            return blocksDone < BlockShape.blocksOf(transactions);
        }
        long timed = live().mapToLong(i -> load.total(i).windowNanos()).min().orElseThrow();
        long duration = step.pace().duration().toNanos();
        if (blocksDone < LogRatio.MIN_SAMPLES || timed + timed / blocksDone / 2 < duration) {
            return true;
        }
        // An interval from few blocks is often narrow by chance.
        return precision
                        .filter(goal -> contrasts().keySet().stream()
                                .anyMatch(
                                        contrast -> blocksDone < BlockShape.USUAL_BLOCKS || !goal.isSettled(contrast)))
                        .isPresent()
                && timed < duration * PrecisionGoal.MOST_DURATIONS;
    }

    private void add(List<Measurement> block) {
        for (int i = 0; i < block.size(); i++) {
            for (int part = 0; part < blocks.get(i).size(); part++) {
                blocks.get(i).get(part).add(block.get(i).block(part));
            }
        }
        noteSlowest(block);
    }

    private void noteSlowest(List<Measurement> window) {
        slowest = window.stream()
                .flatMap(measurement -> measurement.meanTransaction(step.clients()).stream())
                .max(Comparator.naturalOrder());
    }

    /** Each workload of each variant against the first variant's, where both have had only right answers. */
    private Map<PrecisionGoal.Contrast, PreparedStep> contrasts() {
        Map<PrecisionGoal.Contrast, PreparedStep> contrasts = new LinkedHashMap<>();
        List<String> reference =
                step.subject().workloads().stream().map(Workload::name).toList();
        for (int i = 1; i < blocks.size() && !load.total(0).hasFailures(); i++) {
            PreparedStep candidate = load.steps().get(i);
            for (int part = 0; part < candidate.workloads() && !load.total(i).hasFailures(); part++) {
                String name = candidate.step.subject().workloads().get(part).name();
                if (reference.contains(name)) {
                    double[] logs = Metric.P50.logRatios(
                            blocks.get(i).get(part), blocks.get(0).get(reference.indexOf(name)));
                    contrasts.put(new PrecisionGoal.Contrast(candidate.step, name, logs), candidate);
                }
            }
        }
        return contrasts;
    }

    private IntStream live() {
        return IntStream.range(0, blocks.size())
                .filter(i -> load.total(i).fault().isEmpty());
    }
}
