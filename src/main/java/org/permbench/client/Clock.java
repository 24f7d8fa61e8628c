package org.permbench.client;

import java.util.concurrent.locks.LockSupport;

/** The clock that times transactions, in nanoseconds from an origin in the past. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        private final long origin = System.nanoTime();

        @Override
        public long now() {
            return System.nanoTime() - origin;
        }

        @Override
        public long await(long time) {
            long now = now();
            while (now < time && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(time - now);
                now = now();
            }
            return now;
        }
    };

    long now();

    /** Waits until {@code time}, unless that has passed or the thread is interrupted, and returns the time then. */
    long await(long time);
}
