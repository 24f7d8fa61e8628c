package org.permbench.load;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.client.Clock;

/**
 * The clients of a run, each with a thread and with a connection to every target of the current step. The group takes a
 * {@link WindowRequest}, and gives back a {@link Measurement} for each target. One thread drives it.
 */
public final class ClientGroup implements Clients {
    /**
     * The clients wait for a common moment, by which all have their orders. If each started at once, the first would take
     * the cores from the threads that are still to be woken.
     */
    private static final long LEAD_NANOS_A_CLIENT = 250_000;

    private final Executor threads;
    private final Clock clock;
    private final List<TargetClients> targets = new CopyOnWriteArrayList<>();
    private final Set<Thread> running = ConcurrentHashMap.newKeySet();
    private int clients;
    private Optional<CpuPinning> pinning = Optional.empty();
    private @Nullable WindowRequest primed;
    private volatile Predicate<TargetClients> underLoad = target -> false;

    /** {@code threads} must be able to run every client at once. */
    public ClientGroup(Executor threads) {
        this(threads, Clock.SYSTEM);
    }

    ClientGroup(Executor threads, Clock clock) {
        this.threads = threads;
        this.clock = clock;
    }

    /** Connects to a further target. All targets of a step have the same number of clients. */
    public void connect(Target target, int clientCount) {
        clients = clientCount;
        targets.add(new TargetClients(target, clientCount, clock, this::wakeClients));
    }

    /**
     * Pins the clients in their slices, until {@link #release}, where that can be done and changes nothing but the noise. The caller
     * knows that every target's process ids are those of this machine.
     *
     * @return whether they are pinned
     */
    public boolean pin() {
        pinning = CpuPinning.of(
                clients,
                targets.stream().flatMap(target -> target.backends().stream()).toList());
        return pinning.isPresent();
    }

    /** Gives every client new connections. A target that refuses them has that as its fault. */
    public void reconnect() {
        targets.forEach(TargetClients::reconnect);
    }

    /** Closes the connections, until {@link #reconnect}. */
    public void disconnect() {
        targets.forEach(TargetClients::disconnect);
    }

    @Override
    public void release() {
        disconnect();
        targets.clear();
        pinning = Optional.empty();
    }

    @Override
    public List<Integer> backends(int target) {
        return targets.get(target).backends();
    }

    @Override
    public BooleanSupplier underLoad(int target) {
        TargetClients watched = targets.get(target);
        return () -> underLoad.test(watched);
    }

    @Override
    public long compilerMillis() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler != null && compiler.isCompilationTimeMonitoringSupported()
                ? compiler.getTotalCompilationTime()
                : 0;
    }

    /** Ends the load on every target at once, as if its connections were lost. Any thread may call it. */
    public void stop(String why) {
        targets.forEach(target -> target.stop(new Outcome(Outcome.Kind.LOST, why)));
    }

    /** Primes the connections, and runs the request. */
    public List<Measurement> run(WindowRequest request, Runnable onWindow) throws InterruptedException {
        prime(request);
        return run(onWindow);
    }

    @Override
    public void prime(WindowRequest request) throws InterruptedException {
        primed = request;
        targets.forEach(target -> target.begin(request));
        start(id -> targets.forEach(target -> target.prime(id, request.pace()))).await();
    }

    @Override
    public List<Measurement> run(Runnable onWindow) throws InterruptedException {
        return runAt(clock.now() + leadNanos(clients), onWindow);
    }

    /** As {@link #run(Runnable)}, with the warm-up of a whole window starting at this time of the clock. */
    public List<Measurement> runAt(long start, Runnable onWindow) throws InterruptedException {
        WindowRequest request = Objects.requireNonNull(primed);
        WindowRequest.Slicing slicing = request.slicing();
        try {
            return slicing == null
                    ? List.of(runWhole(Window.after(start, request), onWindow))
                    : runSlices(request, slicing, onWindow);
        } finally {
            underLoad = target -> false;
        }
    }

    /** How long it takes to give so many clients their orders. */
    public static long leadNanos(int clients) {
        return LEAD_NANOS_A_CLIENT * clients;
    }

    private Measurement runWhole(Window window, Runnable onWindow) throws InterruptedException {
        TargetClients target = targets.get(0);
        long now = clock.now();
        CountDownLatch finished = start(id -> target.run(id, window));
        // Clients that have already finished were stopped, or had nothing more due.
        finished.await(window.start() - now, TimeUnit.NANOSECONDS);
        underLoad = any -> true;
        onWindow.run();
        finished.await();
        return target.finish(window);
    }

    private List<Measurement> runSlices(WindowRequest request, WindowRequest.Slicing slicing, Runnable onWindow)
            throws InterruptedException {
        SliceRotation rotation = new SliceRotation(List.copyOf(targets), clients, request, slicing, clock);
        underLoad = rotation::isTurnOf;
        onWindow.run();
        start(id -> pinning.ifPresentOrElse(
                        pinned -> pinned.run(
                                id,
                                targets.stream()
                                        .filter(TargetClients::isLive)
                                        .map(target -> target.backends().get(id))
                                        .toList(),
                                () -> rotation.takePart(id)),
                        () -> rotation.takePart(id)))
                .await();
        return IntStream.range(0, targets.size())
                .mapToObj(i -> targets.get(i).finishSlices(rotation.timedNanos(i)))
                .toList();
    }

    private CountDownLatch start(IntConsumer work) {
        CountDownLatch finished = new CountDownLatch(clients);
        IntStream.range(0, clients)
                .forEach(id -> threads.execute(() -> {
                    running.add(Thread.currentThread());
                    try {
                        work.accept(id);
                    } finally {
                        synchronized (running) {
                            running.remove(Thread.currentThread());
                            Thread.interrupted(); // The thread goes back to its owner as it came.
                        }
                        finished.countDown();
                    }
                }));
        return finished;
    }

    /** In an open loop, which has a single target, clients may be waiting for their scheduled start. */
    private void wakeClients() {
        synchronized (running) {
            if (targets.size() == 1) {
                running.forEach(Thread::interrupt);
            }
        }
    }
}
