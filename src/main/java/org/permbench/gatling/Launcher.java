package org.permbench.gatling;

import io.gatling.app.Gatling$;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.permbench.cleanup.Cleanup;
import org.permbench.plan.Plan;
import org.permbench.run.Run;
import org.permbench.server.Servers;
import org.permbench.settings.Settings;
import scala.Console;

/** Starts Gatling without Maven. It is the one place that calls Gatling's private entry point. */
public final class Launcher {
    /** What Gatling instantiates. */
    public static final class Command extends PlanSimulation {}

    private Launcher() {}

    /** Runs the plan of these settings and returns the exit code. A JVM can do so once. */
    public static int run(Settings settings) {
        Plan plan = Plan.of(settings);
        if (settings.dryRun()) {
            Run.dryRun(plan, System.out);
            return 0;
        }
        Path results = Servers.temporaryFolder();
        Launch launch = new Launch(plan, results, Command.class);
        launch.handOver();
        System.setProperty("gatling.data.writers.0", "file");
        System.setProperty("gatling.data.enableAnalytics", "false");
        String[] arguments = {"--simulation", Command.class.getName(), "--results-folder", results.toString()};
        // Gatling's closing lines repeat ours in whole milliseconds, and name a folder that is about to move.
        try {
            Console.withOut(
                    new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8),
                    () -> Gatling$.MODULE$.fromArgs(arguments));
        } finally {
            // A signal takes Gatling's folder away under it, which is no error to report.
            Cleanup.standStillIfExiting();
        }
        return launch.finish();
    }
}
