package org.permbench.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;

/**
 * What a plan covers. The settings alone give all of their suites; a simulation in the DSL narrows that.
 *
 * @param subjects the workloads and mixes to run, by name; if absent, all
 * @param journey the name of the mix whose transactions Gatling's own users send
 * @param limitsMs p95 limits by workload, in place of the suites' budgets
 * @param asserted the workloads whose budgets fail the run; if absent, all
 */
public record Scope(
        List<Suite> suites,
        Optional<Set<String>> subjects,
        Optional<String> journey,
        Map<String, Double> limitsMs,
        Optional<Set<String>> asserted) {
    public static Scope of(Settings settings) {
        return new Scope(Suite.of(settings.subjects()), Optional.empty(), Optional.empty(), Map.of(), Optional.empty());
    }

    boolean runs(String subject) {
        return subjects.map(names -> names.contains(subject)).orElse(true);
    }

    boolean isJourney(String subject) {
        return journey.filter(subject::equals).isPresent();
    }

    boolean asserts(String workload) {
        return asserted.map(names -> names.contains(workload)).orElse(true);
    }
}
