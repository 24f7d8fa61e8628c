package org.permbench.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.injector.Injectors;
import org.permbench.input.SetupException;
import org.permbench.load.ClientGroup;
import org.permbench.load.Clients;
import org.permbench.load.Measurement;
import org.permbench.load.WindowRequest;
import org.permbench.monitor.StepMonitor;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.result.Diagnosis;
import org.permbench.result.Slices;
import org.permbench.result.StepResult;
import org.permbench.settings.Protocol;

/** The client group's load on the variants of one step, over any number of windows, and all that those have measured. */
final class StepLoad implements AutoCloseable {
    /** Gatling reads its log back at about 12 microseconds a sample, so a whole run gives it at most this many. */
    private static final int SAMPLE_LIMIT = 1_000_000;

    /** What lasts for a whole run. Where there are injectors, they stand in for {@code clients}. */
    record Generator(
            Plan plan, Driver driver, ClientGroup clients, Optional<Injectors> injectors, JvmWarmup jvmWarmup) {
        Generator(Plan plan, Driver driver) {
            this(
                    plan,
                    driver,
                    new ClientGroup(driver.clientThreads()),
                    plan.settings().injectors().map(Injectors::new),
                    new JvmWarmup());
        }
    }

    private final Generator generator;
    private final Clients group;
    private final Pace pace;
    private final int sampleLimit;
    private final List<PreparedStep> steps = new ArrayList<>();
    private final List<Measurement> totals = new ArrayList<>();
    private final List<StepMonitor> monitors = new ArrayList<>();
    private final Map<Integer, PoolWatch> pools = new HashMap<>();
    private final SplittableRandom seeds;

    /** Connects to each variant. One that refuses the connections fails, and is left out. */
    StepLoad(Generator generator, List<PreparedStep> candidates, Pace pace) throws InterruptedException {
        this.generator = generator;
        this.group = generator.injectors().isPresent() ? generator.injectors().get() : generator.clients();
        this.pace = pace;
        this.sampleLimit = SAMPLE_LIMIT / generator.plan().windows();
        this.seeds = new SplittableRandom(candidates.get(0).step.seed());
        for (PreparedStep candidate : candidates) {
            try {
                if (generator.injectors().isPresent()) {
                    candidate.connect(generator.injectors().get());
                } else {
                    generator.clients().connect(candidate.target(), candidate.step.clients());
                }
                steps.add(candidate);
                totals.add(new Measurement(candidate.workloads(), pace.rate() != null, sampleLimit));
            } catch (SetupException e) {
                candidate.fail(
                        steps.isEmpty() || !String.valueOf(e.getMessage()).startsWith("Cannot connect")
                                ? e
                                : new SetupException(
                                        e.getMessage()
                                                + " In slices, every variant's clients are connected at once. compare=steps needs fewer connections.",
                                        e));
            }
        }
    }

    /** The variants under load. Every list of measurements is in their order. */
    List<PreparedStep> steps() {
        return steps;
    }

    Measurement total(int index) {
        return totals.get(index);
    }

    /** Whether any variant can go on. */
    boolean isLive() {
        return totals.stream().anyMatch(total -> total.fault().isEmpty());
    }

    void warmUpJvm(WindowRequest.@Nullable Slicing slicing) throws InterruptedException {
        Set<Protocol> protocols =
                steps.stream().map(step -> step.database.protocol()).collect(Collectors.toSet());
        if (isLive()) {
            generator.jvmWarmup().run(protocols, pace, steps.size(), group::compilerMillis, brief -> {
                List<Measurement> window = warmUp(brief, slicing);
                if (window.stream().noneMatch(Measurement::hasFailures)) {
                    steps.forEach(PreparedStep::tidy);
                }
                return window;
            });
        }
    }

    /** Runs a window whose failures count, and whose figures do not. */
    List<Measurement> warmUp(Pace brief, WindowRequest.@Nullable Slicing slicing) throws InterruptedException {
        group.prime(request(brief, slicing));
        List<Measurement> window = group.run(() -> {});
        IntStream.range(0, window.size()).forEach(i -> totals.get(i).addFailures(window.get(i)));
        return window;
    }

    /** Prepares to watch the servers and the host during the windows that follow. */
    void watch() {
        for (int i = 0;
                i < steps.size()
                        && totals.stream().allMatch(total -> total.fault().isEmpty());
                i++) {
            Supplier<List<Integer>> backends = backends(i);
            BooleanSupplier underLoad = group.underLoad(i);
            monitors.add(steps.get(i)
                    .monitor(backends.get(), () -> underLoad.getAsBoolean() ? backends.get() : List.of(), pace));
        }
    }

    List<Measurement> measure(Pace part, WindowRequest.@Nullable Slicing slicing) throws InterruptedException {
        steps.forEach(step -> step.observers.openLog());
        group.prime(request(part, slicing));
        pools.values().forEach(PoolWatch::primed);
        List<Measurement> window = group.run(() -> {
            pools.values().forEach(PoolWatch::findBackends);
            monitors.forEach(StepMonitor::start);
            steps.forEach(step -> step.observers.startMeter());
        });
        pools.forEach((i, pool) -> pool.account(window.get(i)));
        IntStream.range(0, window.size()).forEach(i -> totals.get(i).append(window.get(i)));
        return window;
    }

    /** Ends the load, gives one variant's samples to the driver, and returns its results. */
    List<StepResult> results(int index, PreparedStep.Standing standing, IntFunction<@Nullable Slices> slices) {
        monitors.forEach(StepMonitor::stop);
        PreparedStep step = steps.get(index);
        Measurement total = totals.get(index);
        Diagnosis diagnosis = index < monitors.size() ? monitors.get(index).diagnosis(total.busiestTimeline()) : null;
        if (!step.isTwin) {
            step.draft.sampled(generator.driver().take(step.step, total), total.transactions());
        }
        return step.results(total, pace, standing, diagnosis, slices);
    }

    @Override
    public void close() {
        monitors.forEach(StepMonitor::close);
        pools.values().forEach(PoolWatch::close);
        group.release();
        steps.forEach(step -> step.observers.stop());
    }

    /** Without {@code admin-url} the owner would queue at the pooler with the clients, so there nothing looks behind it. */
    private Supplier<List<Integer>> backends(int index) {
        PreparedStep step = steps.get(index);
        if (!step.database.isPooled() || step.database.server().isOwnerBehindPooler()) {
            return () -> group.backends(index);
        }
        PoolWatch pool = new PoolWatch(step.database, step.step.clients());
        pools.put(index, pool);
        return pool::backends;
    }

    private WindowRequest request(Pace part, WindowRequest.@Nullable Slicing slicing) {
        return new WindowRequest(
                part, slicing, totals.stream().map(Measurement::windowNanos).toList(), seeds.nextLong(), sampleLimit);
    }
}
