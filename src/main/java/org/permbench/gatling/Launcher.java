package org.permbench.gatling;

import org.permbench.plan.Plan;
import org.permbench.run.Run;
import org.permbench.settings.Settings;

/** Runs a plan under Gatling, without Maven. */
public final class Launcher {
    /** What Gatling instantiates. */
    public static final class LaunchedSimulation extends PlanSimulation {}

    private Launcher() {}

    /** Runs the plan of these settings and returns the exit code. A JVM can do so once. */
    public static int run(Settings settings) {
        Plan plan = Plan.of(settings);
        if (settings.dryRun()) {
            Run.dryRun(plan, System.out);
            return 0;
        }
        return GatlingAdapter.launch(plan, LaunchedSimulation.class);
    }
}
