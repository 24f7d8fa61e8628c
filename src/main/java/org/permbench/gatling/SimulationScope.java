package org.permbench.gatling;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.plan.Scope;
import org.permbench.settings.Setting;
import org.permbench.settings.Settings;
import org.permbench.suite.Mix;
import org.permbench.suite.Suite;
import org.permbench.suite.SuiteEditor;
import org.permbench.suite.WorkloadDefinition;

/** Gathers what a simulation's scenarios and assertions ask for, and makes the scope of a plan from it. */
final class SimulationScope {
    private static final String JOURNEY = "journey";

    /** How far the database is seeded: through this phase, or only up to its seed. */
    record Seeding(String phase, boolean included) {}

    private final Optional<String> ownSuite;
    private final Optional<Seeding> seeding;
    private final Map<String, WorkloadDefinition> definitions = new LinkedHashMap<>();
    private final Set<String> measured = new LinkedHashSet<>();
    private final Set<String> inJourney = new LinkedHashSet<>();
    private final Set<String> asserted = new LinkedHashSet<>();
    private final Map<String, Double> limitsMs = new HashMap<>();
    private boolean hasJourney;
    private Optional<Integer> connections = Optional.empty();

    /** {@code ownSuite} is the name of the suite that the simulation was written for, if it says. */
    SimulationScope(Optional<String> ownSuite, Optional<Seeding> seeding) {
        this.ownSuite = ownSuite;
        this.seeding = seeding;
    }

    void addMeasured(WorkloadDefinition workload) {
        define(workload);
        measured.add(workload.name());
    }

    boolean measures(String workload) {
        return measured.contains(workload);
    }

    void addToJourney(WorkloadDefinition workload) {
        define(workload);
        inJourney.add(workload.name());
    }

    /** Without a number of connections, the setting {@code clients} gives it. */
    void addJourney(Optional<Integer> fixedConnections) {
        hasJourney = true;
        connections = fixedConnections;
    }

    /** Without a limit, the suite's budget holds. */
    void addAssertion(String workload, Optional<Duration> limit) {
        asserted.add(workload);
        limit.ifPresent(p95 -> limitsMs.put(workload, p95.toNanos() / 1e6));
    }

    Set<String> asserted() {
        return asserted;
    }

    Scope toScope(Settings settings) {
        for (String workload : asserted) {
            if (!definitions.containsKey(workload)) {
                throw new SetupException(
                        "In an assertion, " + Suggestions.unknown("workload", workload, definitions.keySet()));
            }
        }
        Set<String> subjects = new HashSet<>(measured);
        if (hasJourney) {
            subjects.add(JOURNEY);
        }
        // Whoever gives budgets, or asks for the check, means them to be enforced.
        boolean all = settings.isGiven(Setting.BUDGETS.key()) || settings.isGiven(Setting.CHECK.key());
        return new Scope(
                Suite.of(settings.subjects()).stream().map(this::edited).toList(),
                Optional.of(subjects),
                hasJourney ? Optional.of(JOURNEY) : Optional.empty(),
                Map.copyOf(limitsMs),
                all ? Optional.empty() : Optional.of(Set.copyOf(asserted)));
    }

    private void define(WorkloadDefinition workload) {
        definitions.merge(workload.name(), workload, (earlier, later) -> {
            if (!earlier.isReference() && !later.isReference() && !earlier.equals(later)) {
                throw new SetupException("The workload " + workload.name()
                        + " is defined twice. Define it once, and use its name alone elsewhere.");
            }
            return earlier.isReference() ? later : earlier;
        });
    }

    private Suite edited(Suite suite) {
        SuiteEditor editor = new SuiteEditor(suite);
        Optional<String> phase = seeding.map(Seeding::phase);
        for (String name : measured) {
            if (!keepsOwn(suite, name)) {
                editor.add(definition(suite, name).in(suite, seeding.map(how -> !how.included())), phase);
            }
        }
        if (hasJourney) {
            if (seeding.filter(how -> !how.included()).isPresent()) {
                throw new SetupException(
                        "A journey runs after a phase's seed. Use seededThrough, with the phase before this one.");
            }
            List<Mix.Member> members = inJourney.stream()
                    .map(name -> new Mix.Member(definition(suite, name).in(suite, Optional.empty()), 1))
                    .toList();
            editor.add(
                    new Mix(JOURNEY, members, Mix.Order.RANDOM, false, connections, Optional.empty(), Optional.empty()),
                    phase);
        }
        return editor.suite();
    }

    private WorkloadDefinition definition(Suite suite, String name) {
        return keepsOwn(suite, name) ? WorkloadDefinition.named(name) : Objects.requireNonNull(definitions.get(name));
    }

    /** A script calls one engine. So where the settings choose another suite, that suite's workload of the same name runs. */
    private boolean keepsOwn(Suite suite, String workload) {
        return ownSuite.filter(own -> !own.equals(suite.name())).isPresent()
                && suite.workloadNames().contains(workload);
    }
}
