package org.permbench.gatling;

import io.gatling.app.Gatling$;
import io.gatling.core.CoreComponents;
import io.gatling.javaapi.core.PopulationBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.permbench.cleanup.Cleanup;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.run.Run;
import org.permbench.server.Servers;
import scala.Console;
import scala.Console$;
import scala.runtime.BoxedUnit;

/**
 * All that Gatling forces on a run, in one place. Gatling builds a simulation from its class name, shows an exception as two
 * stack traces, writes its report after the simulation's last callback, and then exits the JVM with a code of its own.
 */
final class GatlingAdapter {
    /** How the command line's run reaches the simulation that Gatling builds. */
    private static final AtomicReference<@Nullable Attached> LAUNCHED = new AtomicReference<>();

    /** A plan's run, tied to the Gatling in this JVM. */
    record Attached(Plan plan, GatlingRun run) {}

    private final GatlingConsole console;
    private final boolean keepsOwnReport;
    private volatile boolean gatlingEnded;

    /** To be made on the thread that builds the simulation, on which Gatling later prints its closing lines. */
    GatlingAdapter(GatlingConsole.Shown shown) {
        console = new GatlingConsole(Console.out(), shown);
        keepsOwnReport = shown == GatlingConsole.Shown.ALL;
        Console$.MODULE$.setOutDirect(console);
        if (Boolean.getBoolean("permbench.maven")) {
            Cleanup.watchParent();
        }
    }

    /** Runs a plan in a Gatling of its own, which a JVM can do once, and returns the exit code. */
    static int launch(Plan plan, Class<? extends PlanSimulation> simulation) {
        GatlingAdapter adapter = new GatlingAdapter(GatlingConsole.Shown.NONE);
        Path results = Servers.temporaryFolder();
        GatlingRun run = new GatlingRun(plan, PlanSimulation.verdicts(plan));
        Cleanup.register(Cleanup.Stage.REPORTS, () -> adapter.report(run));
        LAUNCHED.set(new Attached(plan, run));
        System.setProperty("gatling.data.writers.0", "file");
        System.setProperty("gatling.data.enableAnalytics", "false");
        try {
            Gatling$.MODULE$.fromArgs(
                    new String[] {"--simulation", simulation.getName(), "--results-folder", results.toString()});
        } finally {
            // A signal takes Gatling's folder away under it, which is no error to report.
            Cleanup.standStillIfExiting();
        }
        return adapter.report(run);
    }

    /** The run that {@link #launch} started Gatling for, if it did. */
    static Optional<Attached> launched() {
        return Optional.ofNullable(LAUNCHED.getAndSet(null));
    }

    /** Exit code 2 would read as failed assertions, so bad usage is one line and exit code 1. */
    static <T> T orExit(Supplier<T> work) {
        try {
            return work.get();
        } catch (SetupException e) {
            System.err.println(e.getMessage());
            throw exit(1);
        }
    }

    /** Never returns. A run that has started reports on the way out. */
    static IllegalStateException exit(int code) {
        System.exit(code);
        return new IllegalStateException("The JVM did not exit.");
    }

    /** The run of a plan, which reports when the JVM exits. With {@code dry-run} this prints the plan and exits at once. */
    GatlingRun attach(Plan plan, Verdicts verdicts) {
        if (plan.settings().dryRun()) {
            Run.dryRun(plan, System.out);
            throw exit(0);
        }
        GatlingRun run = new GatlingRun(plan, verdicts);
        Cleanup.register(Cleanup.Stage.REPORTS, () -> {
            int code = report(run);
            // Gatling has chosen the exit code by now, from the simulation's assertions alone.
            if (code == 2 || (code != 0 && gatlingEnded && !console.assertionFailed())) {
                Cleanup.failExit();
            }
        });
        return run;
    }

    /** Calls {@code action} when Gatling has finished with its users, before it writes its report. */
    void onEnd(CoreComponents gatling, Runnable action) {
        gatling.actorSystem().registerOnTermination(() -> {
            action.run();
            gatlingEnded = true;
            return BoxedUnit.UNIT;
        });
    }

    /** A copy of a population and of those that follow it, under other names, as Gatling runs each name once. */
    static PopulationBuilder renamed(PopulationBuilder population, String suffix) {
        return new PopulationBuilder(renamed(population.asScala(), suffix));
    }

    private static io.gatling.core.structure.PopulationBuilder renamed(
            io.gatling.core.structure.PopulationBuilder population, String suffix) {
        io.gatling.core.structure.ScenarioBuilder scenario = population.scenarioBuilder();
        return population.copy(
                new io.gatling.core.structure.ScenarioBuilder(scenario.name() + suffix, scenario.actionBuilders()),
                population.injectionProfile(),
                population.scenarioProtocols(),
                population.scenarioThrottleSteps(),
                population.pauseType(),
                population.children().map(siblings -> siblings.map(child -> renamed(child, suffix))),
                population.shard());
    }

    private int report(GatlingRun run) {
        return run.report(() -> console.report().map(index -> keepsOwnReport ? index : moved(index, run)));
    }

    /** Gatling's folder cannot be chosen once it has started. */
    private static Path moved(Path index, GatlingRun run) {
        try {
            Path folder = run.claimFolder("gatling");
            File source = index.resolveSibling("").toFile();
            FileUtils.copyDirectory(source, folder.toFile());
            FileUtils.deleteQuietly(source);
            return folder.resolve("index.html");
        } catch (IOException | SetupException e) {
            System.out.println("Gatling's report could not be moved to the output folder: " + e.getMessage());
            return index;
        }
    }
}
