package org.permbench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.permbench.answer.Outcome;
import org.permbench.client.Client;
import org.permbench.client.Clock;
import org.permbench.plan.Pace;

/**
 * One step under way. Every client primes its connection; then all start together, and run through the warm-up and the
 * window. A timeout or a lost connection stops them all.
 */
public final class ClientGroup {
    /**
     * The clients wait for a common moment, by which all have their orders. If each started at once, the first would
     * take the cores from the threads that are still to be woken.
     */
    private static final long LEAD_NANOS_A_CLIENT = 250_000;

    private final WorkloadPicker picker;
    private final Pace pace;
    private final Clock clock;
    private final List<Tally> tallies;
    private final List<ClientLoop> loops = new ArrayList<>();
    private final Set<Thread> running = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Outcome> fatal = new AtomicReference<>(Outcome.RIGHT);

    /** At most {@code sampleLimit} single transactions are kept, beside the figures that count them all. */
    public ClientGroup(List<Client> clients, WorkloadPicker picker, Pace pace, int sampleLimit) {
        this(clients, picker, pace, sampleLimit, Clock.SYSTEM);
    }

    ClientGroup(List<Client> clients, WorkloadPicker picker, Pace pace, int sampleLimit, Clock clock) {
        this.picker = picker;
        this.pace = pace;
        this.clock = clock;
        this.tallies = picker.jobs().stream()
                .map(job -> new Tally(pace.rate() != null))
                .toList();
        for (Client client : clients) {
            Recorder recorder = new Recorder(tallies, new Samples(sampleLimit / clients.size()));
            loops.add(new ClientLoop(client, picker, recorder, clock, this::stop));
        }
    }

    /**
     * Runs the step, and returns when the last client has finished.
     *
     * @param threads must be able to run every client at once
     * @param onWindow called on this thread when the warm-up ends
     */
    public Measurement run(Executor threads, long seed, Runnable onWindow) throws InterruptedException {
        long priming = pace.primingTransactions(tallies.size());
        start(threads, loop -> loop.prime(priming)).await();
        long now = clock.now();
        Window window = Window.after(now + LEAD_NANOS_A_CLIENT * loops.size(), pace, seed);
        long windowStartMillis = System.currentTimeMillis() + (window.start() - now) / 1_000_000;
        CountDownLatch finished = start(threads, loop -> loop.run(window));
        // Clients that have already finished were stopped, or had nothing more due: either way there is no need to
        // wait.
        finished.await(window.start() - now, TimeUnit.NANOSECONDS);
        onWindow.run();
        finished.await();
        return new Measurement(picker, window, windowStartMillis, tallies, loops, Objects.requireNonNull(fatal.get()));
    }

    private CountDownLatch start(Executor threads, Consumer<ClientLoop> work) {
        CountDownLatch finished = new CountDownLatch(loops.size());
        for (ClientLoop loop : loops) {
            threads.execute(() -> {
                running.add(Thread.currentThread());
                try {
                    work.accept(loop);
                } catch (RuntimeException | OutOfMemoryError e) {
                    stop(new Outcome(Outcome.Kind.LOST, "a client failed: " + e));
                } finally {
                    synchronized (running) {
                        running.remove(Thread.currentThread());
                        Thread.interrupted(); // The thread goes back to its owner as it came.
                    }
                    finished.countDown();
                }
            });
        }
        return finished;
    }

    private void stop(Outcome cause) {
        if (fatal.compareAndSet(Outcome.RIGHT, cause)) {
            loops.forEach(ClientLoop::stop);
            loops.forEach(loop -> loop.client.session.cut());
            synchronized (running) {
                running.forEach(Thread::interrupt); // Some may be waiting for their scheduled start.
            }
        }
    }
}
