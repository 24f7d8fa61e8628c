package org.permbench.gatling;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/** The virtual users of one step. Each lends its thread to one client until the step releases them all. */
final class VirtualUserThreads implements Executor {
    final String scenario;
    private final CountDownLatch absent;

    /** An empty entry releases a user. */
    private final BlockingQueue<Optional<Runnable>> work = new LinkedBlockingQueue<>();

    VirtualUserThreads(String scenario, int count) {
        this.scenario = scenario;
        this.absent = new CountDownLatch(count);
    }

    /** A virtual user's whole part in the step. */
    void serve() throws InterruptedException {
        absent.countDown();
        for (Optional<Runnable> next = work.take(); next.isPresent(); next = work.take()) {
            next.get().run();
        }
        release(); // For the next user.
    }

    void awaitUsers() throws InterruptedException {
        absent.await();
    }

    boolean arrived() {
        return absent.getCount() == 0;
    }

    @Override
    public void execute(Runnable client) {
        work.add(Optional.of(client));
    }

    void release() {
        work.add(Optional.empty());
    }
}
