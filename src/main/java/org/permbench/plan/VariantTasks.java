package org.permbench.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.permbench.input.SetupException;
import org.permbench.script.EvaluationException;
import org.permbench.script.Value;
import org.permbench.script.Variables;
import org.permbench.settings.Settings;
import org.permbench.settings.Traffic;
import org.permbench.suite.Mix;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;

/** The tasks of one variant in one round: from a new database to the last phase that has a step. */
final class VariantTasks {
    private final Settings settings;
    private final Scope scope;
    private final Variant variant;
    private final int round;
    private final long seed;

    VariantTasks(Settings settings, Scope scope, Variant variant, int round, long seed) {
        this.scope = scope;
        this.settings = settings;
        this.variant = variant;
        this.round = round;
        this.seed = seed;
    }

    /** Empty if none of the variant's workloads is chosen. */
    List<Task> tasks() {
        List<Task> tasks = new ArrayList<>();
        int needed = 0;
        for (Phase phase : variant.suite().phases()) {
            List<Step.Subject> subjects = subjects(phase);
            add(tasks, phase, subjects, true);
            tasks.add(new Task.Seed(variant, round, phase, seedSeconds(phase)));
            add(tasks, phase, subjects, false);
            tasks.add(new Task.Finish(variant, round, phase));
            needed = subjects.isEmpty() ? needed : tasks.size();
        }
        tasks.subList(needed, tasks.size()).clear();
        if (!tasks.isEmpty()) {
            int clients = tasks.stream()
                    .mapToInt(task -> task instanceof Step step ? step.clients() * (settings.rlsCost() ? 2 : 1) : 0)
                    .max()
                    .orElseThrow();
            tasks.add(0, new Task.Open(variant, round, clients));
            tasks.add(new Task.Close(variant, round));
        }
        return tasks;
    }

    private List<Step.Subject> subjects(Phase phase) {
        List<String> only = settings.subjects().only();
        List<Step.Subject> subjects = new ArrayList<>();
        for (Workload workload : phase.workloads()) {
            subjects.add(new Step.Subject(workload.name(), Optional.empty(), List.of(new Mix.Member(workload, 1))));
        }
        for (Mix mix : phase.mixes()) {
            if (!mix.onRequest() || !only.isEmpty()) {
                subjects.add(new Step.Subject(mix.name(), Optional.of(mix), mix.members()));
            }
        }
        return subjects.stream()
                .filter(subject -> scope.runs(subject.name()))
                .filter(subject -> only.isEmpty() || only.stream().anyMatch(subject.name()::contains))
                .filter(subject ->
                        !settings.traffic().findRate() || hasBudget(subject) || scope.isJourney(subject.name()))
                .toList();
    }

    private boolean hasBudget(Step.Subject subject) {
        return subject.members().stream()
                .anyMatch(member -> variant.budgetMs(member.workload().name()) != null);
    }

    /** The probes and then the steps on one side of the phase's seed. */
    private void add(List<Task> tasks, Phase phase, List<Step.Subject> subjects, boolean beforeSeed) {
        phase.probes().stream()
                .filter(probe -> probe.beforeSeed() == beforeSeed)
                .forEach(probe -> tasks.add(new Task.RunProbe(variant, round, phase, Optional.empty(), probe)));
        subjects.stream()
                .flatMap(subject -> subject.workloads().stream())
                .distinct()
                .filter(workload ->
                        phase.workloads().stream().anyMatch(own -> own.name().equals(workload.name()))
                                || isOnlyInMixes(workload))
                .forEach(workload -> workload.probes().stream()
                        .filter(probe -> probe.beforeSeed() == beforeSeed)
                        .forEach(probe -> tasks.add(
                                new Task.RunProbe(variant, round, phase, Optional.of(workload.name()), probe))));
        subjects.stream()
                .filter(subject -> subject.beforeSeed() == beforeSeed)
                .forEach(subject -> addSteps(tasks, phase, subject));
    }

    /** The probes of a workload that a mix borrows hold in that workload's own phase. */
    private boolean isOnlyInMixes(Workload workload) {
        return variant.suite().phases().stream()
                .flatMap(phase -> phase.workloads().stream())
                .noneMatch(own -> own.name().equals(workload.name()));
    }

    private void addSteps(List<Task> tasks, Phase phase, Step.Subject subject) {
        Traffic traffic = settings.traffic();
        Pace closed = new Pace(
                traffic.warmup(),
                subject.mix().flatMap(Mix::warmupTransactions).orElse(null),
                traffic.duration(),
                subject.mix()
                        .flatMap(Mix::transactions)
                        .or(traffic::transactions)
                        .orElse(null),
                null);
        Step.Kind kind = scope.isJourney(subject.name())
                ? Step.Kind.JOURNEY
                : traffic.findRate() ? Step.Kind.RATE_SEARCH : Step.Kind.WINDOW;
        List<Pace> paces = traffic.rates().isEmpty() || kind == Step.Kind.JOURNEY
                ? List.of(closed)
                : traffic.rates().stream().map(closed::withRate).toList();
        for (int clients : subject.mix().flatMap(Mix::clients).map(List::of).orElse(traffic.clients())) {
            for (Pace pace : paces) {
                long stepSeed = new SplittableRandom(seed + Objects.hash(round, subject.name(), clients, pace.rate()))
                                .nextLong()
                        >>> 1;
                tasks.add(new Step(variant, round, phase, subject, clients, pace, kind, stepSeed));
            }
        }
    }

    private double seedSeconds(Phase phase) {
        Variables variables = new Variables(new SplittableRandom(0));
        variant.variables().forEach((name, text) -> variables.set(name, new Value.Text(text)));
        try {
            return phase.seedEstimate()
                    .map(estimate -> Math.max(0, estimate.evaluate(variables).asDouble()))
                    .orElse(1.0);
        } catch (EvaluationException e) {
            throw new SetupException(
                    "Suite " + variant.suite().name() + ", seed-estimate of phase " + phase.name() + ": "
                            + e.getMessage(),
                    e);
        }
    }
}
