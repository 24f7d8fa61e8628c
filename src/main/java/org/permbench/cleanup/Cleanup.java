package org.permbench.cleanup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;

/**
 * The JVM's one shutdown hook. Separate hooks run all at once, so a server would stop under a run that is still saving
 * its results. Here the stages run in order, and within a stage the newest action first. An action that fails or hangs
 * does not hold up the rest.
 */
public final class Cleanup {
    public enum Stage {
        STOP_RUN,
        SERVERS,
        REPORTS,
        TEMPORARY_FILES
    }

    /** An action that waits for the JVM's exit. */
    public static final class Registration {
        private final Stage stage;
        private final Runnable action;

        private Registration(Stage stage, Runnable action) {
            this.stage = stage;
            this.action = action;
        }

        public void cancel() {
            forget(this);
        }
    }

    private static final long PATIENCE_MILLIS = 60_000;
    private static final int TERMINATED = 143;
    private static final List<Registration> PENDING = new ArrayList<>();
    private static final AtomicBoolean WATCHING = new AtomicBoolean();
    private static boolean exiting;
    private static volatile boolean failed;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::runAll, "permbench-cleanup"));
        } catch (IllegalStateException alreadyExiting) {
            exiting = true;
        }
    }

    private Cleanup() {}

    /** Throws a {@link SetupException} once the JVM is exiting, so that nothing starts that would be left behind. */
    public static synchronized Registration register(Stage stage, Runnable action) {
        if (exiting) {
            throw new SetupException("The run was interrupted.");
        }
        Registration registration = new Registration(stage, action);
        PENDING.add(0, registration);
        return registration;
    }

    /** Never returns once the JVM is exiting, for a thread that would go on to use what is being removed. */
    public static void standStillIfExiting() {
        while (isExiting()) {
            Thread.interrupted();
            LockSupport.park();
        }
    }

    /** Makes the exit code 1, for an action that fails when the JVM may already be exiting with 0. */
    public static void failExit() {
        failed = true;
    }

    /** Exits this JVM when its parent dies. Maven does not pass a signal on to the JVM that it forks. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void watchParent() {
        if (WATCHING.getAndSet(true)) {
            return;
        }
        Optional<Long> parent = parentId();
        Runnable check = () -> {
            if (!parentId().equals(parent)) {
                System.exit(TERMINATED);
            }
        };
        Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "permbench-parent"))
                .scheduleWithFixedDelay(check, 0, 500, TimeUnit.MILLISECONDS);
    }

    private static synchronized void forget(Registration registration) {
        PENDING.remove(registration);
    }

    private static synchronized boolean isExiting() {
        return exiting;
    }

    private static Optional<Long> parentId() {
        return ProcessHandle.current().parent().map(ProcessHandle::pid);
    }

    private static void runAll() {
        for (Registration next = next(); next != null; next = next()) {
            await(next.action);
        }

        if (failed) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static synchronized @Nullable Registration next() {
        exiting = true;
        Optional<Registration> next = PENDING.stream().min(Comparator.comparing(pending -> pending.stage));
        next.ifPresent(PENDING::remove);
        return next.orElse(null);
    }

    private static void await(Runnable action) {
        Thread thread = daemon(action, "permbench-cleanup-action");
        thread.setUncaughtExceptionHandler((failed, e) -> System.err.println("Could not clean up: " + e));
        thread.start();
        try {
            thread.join(PATIENCE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
