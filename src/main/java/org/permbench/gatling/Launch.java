package org.permbench.gatling;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.cleanup.Cleanup;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.run.Run;
import org.permbench.settings.Settings;

/** A run from its start to its closing lines, which have to wait for Gatling's report or for the JVM's exit. */
final class Launch {
    /** Gatling builds a simulation from its class name, so the command line leaves its launch here. */
    private static final AtomicReference<@Nullable Launch> HANDED_OVER = new AtomicReference<>();

    private final Plan plan;
    private final Run run;
    private final GatlingFolder gatling;
    private final Thread gatlingThread = Thread.currentThread();
    private @Nullable Integer exitCode;

    Launch(Plan plan, Path gatlingResults, Class<?> simulation) {
        this.plan = plan;
        this.run = new Run(plan, System.out);
        this.gatling = new GatlingFolder(gatlingResults, simulation);
        Cleanup.register(Cleanup.Stage.REPORTS, this::finishAtExit);
    }

    /** The command line's launch, or else a new one from the system properties. */
    static Launch of(Map<String, String> defaults, Class<?> simulation) {
        Launch handedOver = HANDED_OVER.getAndSet(null);
        if (handedOver != null) {
            return handedOver;
        }
        return orExit(() -> {
            Plan plan = Plan.of(Settings.fromSystemProperties(defaults));
            if (plan.settings().dryRun()) {
                Run.dryRun(plan, System.out);
                System.exit(0);
            }
            Path results = Folders.cwd().resolve(System.getProperty("permbench.gatling", "target/gatling"));
            return new Launch(plan, results, simulation);
        });
    }

    /**
     * Under Maven, an exception in a simulation's constructor prints two stack traces, and exit code 2 reads as failed
     * assertions. So bad usage is one line and exit code 1.
     */
    static <T> T orExit(Supplier<T> start) {
        if (Boolean.getBoolean("permbench.maven")) {
            Cleanup.watchParent();
        }
        try {
            return start.get();
        } catch (SetupException e) {
            System.err.println(e.getMessage());
            System.exit(1);
            throw e;
        }
    }

    void handOver() {
        HANDED_OVER.set(this);
    }

    Plan plan() {
        return plan;
    }

    Run run() {
        return run;
    }

    /** Reports once, whoever asks first, and returns the exit code. */
    int finish() {
        return finish(true);
    }

    private synchronized int finish(boolean gatlingIsDone) {
        if (exitCode == null) {
            Optional<Path> index = gatlingIsDone ? gatling.moveTo(() -> run.claimFolder("gatling")) : Optional.empty();
            exitCode = run.report(index);
        }
        return exitCode;
    }

    /** Under Maven, Gatling has chosen the exit code by now, without knowing whether the reports could be written. */
    private void finishAtExit() {
        // Unless Gatling itself is exiting, this is a signal, and its report may be half written.
        boolean gatlingIsDone = !gatlingThread.isAlive()
                || Arrays.stream(gatlingThread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                                && frame.getMethodName().equals("exit"));
        if (finish(gatlingIsDone) == 2 && Boolean.getBoolean("permbench.maven")) {
            Cleanup.failExit();
        }
    }
}
