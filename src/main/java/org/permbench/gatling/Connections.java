package org.permbench.gatling;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.permbench.client.Client;
import org.permbench.seed.VariantDatabase;

/** A bounded number of threads, each with a connection of its own, for which virtual users queue. */
final class Connections implements AutoCloseable {
    private final VariantDatabase database;
    private final long seed;
    private final ExecutorService threads;
    private final AtomicInteger ids = new AtomicInteger();

    @SuppressWarnings("ThreadLocalUsage") // The threads are this object's own, and end with it.
    private final ThreadLocal<Client> clients = ThreadLocal.withInitial(this::open);

    Connections(VariantDatabase database, long seed, int size) {
        this.database = database;
        this.seed = seed;
        this.threads = Executors.newFixedThreadPool(size, work -> {
            Thread thread = new Thread(work, "permbench-connection");
            thread.setDaemon(true);
            return thread;
        });
    }

    Executor threads() {
        return threads;
    }

    /** The client of the calling thread, which is one of {@link #threads}. */
    Client current() {
        return clients.get();
    }

    /** The calling thread's connection is lost, and it is to make a new one. */
    void discard() {
        clients.get().close();
        clients.remove();
    }

    /** A further client, which the caller closes. */
    Client open() {
        return database.client(database.protocol(), seed, ids.getAndIncrement());
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
