package org.permbench.gatling;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/** Virtual users as a pool of threads. Each lends its thread to the clients of every step, until the run releases them all. */
final class VirtualUserThreads implements Executor {
    /** An empty entry releases a user. */
    private final BlockingQueue<Optional<Runnable>> work = new LinkedBlockingQueue<>();

    /** A virtual user's whole part in the run. */
    void serve() throws InterruptedException {
        for (Optional<Runnable> next = work.take(); next.isPresent(); next = work.take()) {
            next.get().run();
        }
        release(); // For the next user.
    }

    @Override
    public void execute(Runnable client) {
        work.add(Optional.of(client));
    }

    void release() {
        work.add(Optional.empty());
    }
}
