package org.permbench.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.script.Value;

/** A fixed number of connections, for which a journey's users queue, and the figures of their transactions. */
public final class JourneyClients implements AutoCloseable {
    /** How a transaction ended, and when, by {@link System#nanoTime}. */
    public record Finished(Outcome outcome, long endNanos) {}

    private final IntFunction<Client> connector;
    private final BlockingQueue<Client> idle = new LinkedBlockingQueue<>();
    private final Set<Client> all = ConcurrentHashMap.newKeySet();
    private final AtomicInteger ids = new AtomicInteger();
    private final ThreadPoolExecutor threads;
    private final Map<String, Measurement> measurements = new LinkedHashMap<>();
    private @Nullable Long origin;
    private long lastEnd;

    public JourneyClients(IntFunction<Client> connector, int size) {
        this.connector = connector;
        for (int i = 0; i < size; i++) {
            idle.add(connect());
        }
        // A user who comes after the close must still be told so, and go on.
        threads = new ThreadPoolExecutor(
                size,
                size,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> {
                    Thread thread = new Thread(work, "permbench-connection");
                    thread.setDaemon(true);
                    return thread;
                },
                (work, closed) -> work.run());
        threads.prestartAllCoreThreads();
    }

    /** One thread for each connection. */
    public Executor threads() {
        return threads;
    }

    public List<Integer> backends() {
        return all.stream().map(client -> client.session().backendPid()).toList();
    }

    /** Runs a workload on every connection, untimed, before any user comes. */
    public void prime(Job job, int transactions) {
        for (int i = 0; i < transactions * all.size(); i++) {
            Client client = idle.remove();
            Outcome outcome = client.transact(
                    job, job.feed().rows().get(i % job.feed().rows().size()));
            giveBack(client, outcome);
            if (!outcome.isRight()) {
                fail(job.name(), outcome);
                return;
            }
        }
    }

    /** Runs one transaction on one of {@link #threads}. Its response time counts from {@code askedNanos}. */
    public Finished transact(Job job, List<Value> row, long askedNanos) {
        long timelineOrigin = origin(askedNanos);
        Client client = Objects.requireNonNullElseGet(idle.poll(), this::connect);
        client.feed(job, row);
        long start = System.nanoTime();
        client.execute(job);
        long end = System.nanoTime();
        Outcome outcome = client.judge(job);
        synchronized (this) {
            Tally tally = measurement(job.name()).tally(0);
            lastEnd = Math.max(lastEnd, end - timelineOrigin);
            if (outcome.isRight()) {
                tally.add(client.retries(), askedNanos - timelineOrigin, start - timelineOrigin, end - timelineOrigin);
                tally.note(client.content(job));
            } else {
                tally.addFailure(outcome, start - timelineOrigin);
            }
        }
        giveBack(client, outcome);
        return new Finished(outcome, end);
    }

    /** Counts a failure that was not timed. */
    public synchronized void fail(String workload, Outcome outcome) {
        measurement(workload).tally(0).addFailure(outcome, lastEnd);
    }

    /** By workload, each over the time from the first transaction's start to the last one's end. */
    public synchronized Map<String, Measurement> measurements() {
        measurements.values().forEach(measurement -> measurement.lasted(lastEnd, lastEnd));
        return new LinkedHashMap<>(measurements);
    }

    /** A further client, which no journey shares. */
    public Client newClient() {
        return connector.apply(ids.getAndIncrement());
    }

    @Override
    public void close() {
        threads.shutdown();
        all.forEach(Client::close);
    }

    private Client connect() {
        Client client = newClient();
        all.add(client);
        return client;
    }

    /** A lost connection is replaced when it is next needed. */
    private void giveBack(Client client, Outcome outcome) {
        if (outcome.isFatal()) {
            all.remove(client);
            client.close();
        } else {
            idle.add(client);
        }
    }

    private synchronized long origin(long askedNanos) {
        origin = Objects.requireNonNullElse(origin, askedNanos);
        return origin;
    }

    private Measurement measurement(String workload) {
        return measurements.computeIfAbsent(workload, name -> new Measurement(1, true, 0));
    }
}
