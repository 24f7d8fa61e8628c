package org.permbench.gatling;

import io.gatling.javaapi.core.ActionBuilder;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.client.Sessions;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.load.ClientGroup;
import org.permbench.load.Measurement;
import org.permbench.load.WorkloadPicker;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.seed.Preflight;
import org.permbench.seed.Seeder;
import org.permbench.seed.SuiteInstaller;
import org.permbench.seed.Tables;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.Servers;
import org.permbench.settings.Settings;
import org.permbench.settings.Traffic;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;

/**
 * A seeded database for a simulation in the ordinary Gatling DSL, and the two actions on it. The settings choose the
 * suite, size, engine, server and protocol, as for any run. Answers are checked, and a wrong one is a failed request.
 */
public final class Testbed implements AutoCloseable {
    private static final int SAMPLES_FOR_EACH_USER = 50_000;

    private final Plan plan;
    private final Sessions sessions = new Sessions();
    private final VariantDatabase database;
    private final Connections connections;
    private final Map<String, Journey> journeys = new HashMap<>();

    private Testbed(Map<String, String> defaults, String phase, int size) {
        plan = Plan.of(Settings.fromSystemProperties(defaults));
        if (plan.variants().size() != 1 || size < 1) {
            throw new SetupException(
                    "A testbed is one database with at least one connection. Give each setting a single value.");
        }
        List<Phase> phases = plan.variants().get(0).suite().phases();
        List<String> names = phases.stream().map(Phase::name).toList();
        if (!names.contains(phase)) {
            throw new SetupException(Suggestions.unknown("phase", phase, names));
        }
        Preflight.validate(plan);
        Servers.sweep().forEach(System.out::println);
        database =
                new VariantDatabase(plan.variants().get(0), plan.settings(), size, sessions, GatlingDriver.JDBC_FEEDER);
        new SuiteInstaller(database).install();
        Seeder seeder = new Seeder(database);
        for (Phase next : phases.subList(0, names.indexOf(phase) + 1)) {
            System.out.println("Seeding " + next.name());
            seeder.seed(next);
            if (next.vacuum()) {
                new Tables(database).compact();
            }
        }
        connections = new Connections(database, plan.seed(), size);
    }

    /** Starts the server and seeds the suite up to and including {@code phase}. Transactions share so many connections. */
    public static Testbed open(String phase, int connections) {
        return open(Map.of(), phase, connections);
    }

    /** As {@link #open(String, int)}, with other defaults for some settings, such as {@code suite}. */
    public static Testbed open(Map<String, String> defaults, String phase, int connections) {
        return Launch.orExit(() -> new Testbed(defaults, phase, connections));
    }

    /** An endless Gatling feeder of the inputs, such as the user, of random rows of a workload's feeder. */
    public Iterator<Map<String, Object>> feeder(String workload) {
        return journey(workload).inputs(plan.seed());
    }

    /**
     * Runs a workload once. Session attributes take the place of the script's variables, and the expected answer comes
     * from a row of the workload's feeder that agrees with them. The time includes any wait for a connection.
     */
    public ActionBuilder transaction(String workload) {
        Journey journey = journey(workload);
        String name = RequestLog.plain(workload);
        return ThreadedAction.of(name, connections.threads(), (session, log, asked) -> {
            Journey.Result result = journey.transact(connections, session);
            long millis = (result.endNanos() - asked + 999_999) / 1_000_000;
            long start = System.currentTimeMillis() - (System.nanoTime() - asked) / 1_000_000;
            log.request(session.scenario(), session.groups(), name, start, start + millis, result.failure());
            return result.failure() == null ? session : session.markAsFailed();
        });
    }

    /**
     * Makes the virtual user a client with its own thread and connection, which repeats a workload through the settings'
     * {@code warmup} and {@code duration}, and hands its samples to Gatling afterwards. This is the tuned path.
     */
    public ActionBuilder measure(String workload) {
        Workload chosen = workload(workload);
        Feed feed = journey(workload).feed();
        Job job = Launch.orExit(() -> database.jobs().of(chosen, feed));
        Traffic traffic = plan.settings().traffic();
        WorkloadPicker picker = new WorkloadPicker(
                List.of(new WorkloadPicker.Part(job, 1, traffic.draw().orElse(chosen.draw()))),
                false,
                traffic.zipfExponent());
        Pace pace = new Pace(
                traffic.warmup(),
                null,
                traffic.duration(),
                traffic.transactions().orElse(null),
                null);
        String name = RequestLog.plain(workload);
        return ThreadedAction.of(name, ThreadedAction.OWN_THREAD, (session, log, asked) -> {
            String failure;
            try (Client client = connections.open()) {
                Measurement measured = new ClientGroup(List.of(client), picker, pace, SAMPLES_FOR_EACH_USER)
                        .run(Runnable::run, plan.seed(), () -> {});
                measured.handOver((part, right, start, end) -> {
                    if (right) {
                        log.request(session.scenario(), session.groups(), name, start, end, null);
                    }
                });
                if (measured.stride() > 1) {
                    System.out.println(
                            name + ": Gatling gets 1 in " + measured.stride() + " of this user's transactions.");
                }
                failure = measured.firstProblem().orElse(null);
            } catch (SetupException e) {
                failure = e.getMessage();
            }
            if (failure == null) {
                return session;
            }
            // An even share could miss a rare failure, so failures are one request of their own.
            log.verdict(session.scenario(), name, failure);
            return session.markAsFailed();
        });
    }

    /** Removes the database. The JVM's exit does so too. */
    @Override
    public void close() {
        connections.close();
        sessions.close();
        database.close();
    }

    private Journey journey(String name) {
        return journeys.computeIfAbsent(name, key -> Launch.orExit(() -> new Journey(database.jobs(), workload(name))));
    }

    private Workload workload(String name) {
        return Launch.orExit(() -> database.variant().suite().phases().stream()
                .flatMap(Phase::allWorkloads)
                .filter(workload -> workload.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SetupException(Suggestions.unknown(
                        "workload", name, database.variant().suite().workloadNames()))));
    }
}
