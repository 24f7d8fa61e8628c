package org.permbench.gatling;

import io.gatling.javaapi.core.ActionBuilder;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.run.Journey;
import org.permbench.settings.Setting;
import org.permbench.settings.Settings;

/**
 * One seeded database, open for a whole simulation, and two actions on it. The settings choose the suite, size, engine,
 * server and protocol, as for any run. {@link PostgresDsl} does the same and more, such as running several variants.
 */
public final class Testbed implements AutoCloseable {
    private final GatlingAdapter gatling = new GatlingAdapter(GatlingConsole.Shown.ALL);
    private final GatlingRun run;
    private final Journey journey;

    private Testbed(Map<String, String> defaults, String phase, int connections) {
        Settings settings =
                Settings.fromSystemProperties(defaults, Map.of(Setting.ONLY.key(), "", Setting.ROUNDS.key(), "1"));
        if (Plan.variantCount(settings) != 1 || connections < 1) {
            throw new SetupException(
                    "A testbed is one database with at least one connection. Give each setting a single value.");
        }

        SimulationScope scope =
                new SimulationScope(Optional.empty(), Optional.of(new SimulationScope.Seeding(phase, true)));
        scope.addJourney(Optional.of(connections));
        run = gatling.attach(
                Plan.of(settings, scope.toScope(settings)),
                new Verdicts((step, workload) -> Verdicts.on(workload), List.of()));
        run.start(Optional.empty());
        journey = nextJourney().orElseThrow(() -> GatlingAdapter.exit(1));
    }

    /** Starts the server and seeds the suite up to and including {@code phase}. Transactions share so many connections. */
    public static Testbed open(String phase, int connections) {
        return open(Map.of(), phase, connections);
    }

    /** As {@link #open(String, int)}, with other defaults for some settings, such as {@code suite}. */
    public static Testbed open(Map<String, String> defaults, String phase, int connections) {
        return GatlingAdapter.orExit(() -> new Testbed(defaults, phase, connections));
    }

    /** An endless Gatling feeder of the inputs, such as the user, of random rows of a workload's feeder. */
    public Iterator<Map<String, Object>> feeder(String workload) {
        prepare(workload);
        return JourneyActions.feeder(workload, () -> journey);
    }

    /**
     * Runs a workload once. Session attributes take the place of the script's variables, and the expected answer comes from a
     * row of the workload's feeder that agrees with them. The time includes any wait for a connection.
     */
    public ActionBuilder transaction(String workload) {
        return action(workload, JourneyActions.transaction(workload, () -> journey));
    }

    /**
     * Makes the virtual user a client with its own thread and connection, which repeats a workload through the settings'
     * {@code warmup} and {@code duration}, and hands its samples to Gatling afterwards. This is the tuned path.
     */
    public ActionBuilder measure(String workload) {
        return action(workload, JourneyActions.repetition(workload, journey));
    }

    /** Saves the result and removes the database. The simulation's end does so too. */
    @Override
    public void close() {
        nextJourney();
    }

    private ActionBuilder action(String workload, ThreadedAction.Task task) {
        prepare(workload);
        return ThreadedAction.of(RequestLog.plain(workload), context -> {
            gatling.onEnd(context.coreComponents(), this::close);
            return task;
        });
    }

    /** The run reports why a workload cannot be prepared. */
    private void prepare(String workload) {
        try {
            journey.prepare(workload);
        } catch (RuntimeException e) {
            close();
            throw GatlingAdapter.exit(1);
        }
    }

    private Optional<Journey> nextJourney() {
        try {
            return run.nextJourney();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
