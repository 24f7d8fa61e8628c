package org.permbench.gatling;

import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.ProtocolBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Folders;
import org.permbench.input.Words;
import org.permbench.settings.Setting;
import org.permbench.suite.Suite;
import org.permbench.suite.WorkloadDefinition;

/**
 * A PostgreSQL server with a seeded database, as a Gatling protocol. Each method that describes it gives a new protocol.
 * Keep the last in a field, and use that one for the populations, the assertions and {@code protocols(...)}.
 */
public final class PostgresProtocol implements ProtocolBuilder {
    private final Map<String, String> settings;
    private final Optional<SimulationScope.Seeding> seeding;
    private final OptionalInt connections;
    private @Nullable PostgresComponents components;

    PostgresProtocol(Map<String, String> settings, Optional<SimulationScope.Seeding> seeding, OptionalInt connections) {
        this.settings = Map.copyOf(settings);
        this.seeding = seeding;
        this.connections = connections;
    }

    /** A bundled suite. */
    public PostgresProtocol design(String name) {
        return setting(Setting.DESIGN.key(), name);
    }

    /** The suite in a folder. */
    public PostgresProtocol suite(String folder) {
        return setting(Setting.SUITE.key(), folder);
    }

    /** The default of any setting, such as {@code scale}, {@code protocol} or {@code var.docs}. */
    public PostgresProtocol setting(String name, String value) {
        Map<String, String> all = new HashMap<>(settings);
        all.put(name, value);
        return new PostgresProtocol(all, seeding, connections);
    }

    /** The workloads run once the suite is seeded up to and including this phase. */
    public PostgresProtocol seededThrough(String phase) {
        return new PostgresProtocol(settings, Optional.of(new SimulationScope.Seeding(phase, true)), connections);
    }

    /** The workloads run just before this phase's seed. */
    public PostgresProtocol seededUpTo(String phase) {
        return new PostgresProtocol(settings, Optional.of(new SimulationScope.Seeding(phase, false)), connections);
    }

    /** How many connections a journey's users share. The setting {@code clients} overrides it. */
    public PostgresProtocol connections(int count) {
        return new PostgresProtocol(
                settings,
                seeding,
                OptionalInt.of(
                        GatlingAdapter.orExit(() -> Words.integer(Integer.toString(count), 1, Integer.MAX_VALUE))));
    }

    /** Runs each {@code measure} of the scenario as steps: under each load of the profile, on every variant. */
    public PopulationBuilder sweep(ScenarioBuilder scenario, LoadProfile load) {
        return GatlingAdapter.orExit(() -> components().sweep(scenario, load));
    }

    /** Lets these users run their transactions once the database is seeded, and again for every further variant and round. */
    public PopulationBuilder journey(PopulationBuilder... users) {
        return GatlingAdapter.orExit(() -> components().journey(List.of(users)));
    }

    /** An endless Gatling feeder for a journey: the inputs, such as the user, of random rows of a workload's feeder. */
    public Iterator<Map<String, Object>> inputsOf(String workload) {
        return GatlingAdapter.orExit(() -> {
            components().scope().addToJourney(WorkloadDefinition.named(workload));
            return JourneyActions.feeder(workload, components()::currentJourney);
        });
    }

    /** Asserts that in every step, the workload's answers are right and its p95 is within its budget at that step's scale. */
    public Assertion withinBudget(String workload) {
        return assertion(workload, Optional.empty());
    }

    /** As {@link #withinBudget}, with a limit of the simulation's own at every scale. The setting {@code budgets} overrides it. */
    public Assertion p95Within(String workload, Duration limit) {
        return assertion(workload, Optional.of(limit));
    }

    @Override
    public io.gatling.core.protocol.Protocol protocol() {
        return GatlingAdapter.orExit(this::components);
    }

    private Assertion assertion(String workload, Optional<Duration> limit) {
        GatlingAdapter.orExit(this::components).scope().addAssertion(workload, limit);
        return Verdicts.held(Verdicts.on(workload));
    }

    private PostgresComponents components() {
        if (components == null) {
            Optional<String> own = Optional.ofNullable(settings.get(Setting.DESIGN.key()))
                    .or(() -> Optional.ofNullable(settings.get(Setting.SUITE.key()))
                            .map(folder -> Suite.load(Folders.resolve(Folders.cwd(), folder))
                                    .name()));
            components = new PostgresComponents(settings, connections, new SimulationScope(own, seeding));
        }
        return components;
    }
}
