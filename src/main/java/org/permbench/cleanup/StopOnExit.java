package org.permbench.cleanup;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, an exit of the JVM first stops some work, and gives it time to save what it has. */
public final class StopOnExit implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 30;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Cleanup.Registration atExit;

    /** {@code stop} runs on another thread. */
    public StopOnExit(Runnable stop) {
        atExit = Cleanup.register(Cleanup.Stage.STOP_RUN, () -> {
            stop.run();
            try {
                closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Never returns once the JVM is exiting, as the exit would not wait for what follows. */
    @Override
    public void close() {
        atExit.cancel();
        closed.countDown();
        Cleanup.standStillIfExiting();
    }
}
