package org.permbench.plan;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.permbench.settings.InjectorSettings;
import org.permbench.suite.Workload;

/** A plan and its times, in words. */
public final class PlanText {
    private PlanText() {}

    /** Such as {@code 45 s}, {@code 3 min 10 s} or {@code 2 h 5 min}. */
    public static String time(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 60) {
            return whole + " s";
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole % 3600 / 60 + " min";
    }

    static List<String> lines(Plan plan) {
        List<Step> steps = plan.steps();
        List<String> lines = new ArrayList<>();
        lines.add("Plan: " + count(plan.variants().size(), "variant") + ", " + count(plan.rounds(), "round") + ", "
                + count(steps.size(), "step") + ", about "
                + time(plan.tasks().stream().mapToDouble(plan::estimatedSeconds).sum())
                + "; random seed " + plan.seed());
        for (Variant variant : plan.variants()) {
            Variant.Choice choice = variant.choice();
            long subjects = steps.stream()
                    .filter(step -> step.variant() == variant)
                    .flatMap(step -> step.subject().workloads().stream())
                    .map(Workload::name)
                    .distinct()
                    .count();
            lines.add("  " + variant.suite().name() + ", " + choice.size().key()
                    + choice.impl().map(impl -> ", impl " + impl.name()).orElse("")
                    + choice.patch().map(patch -> ", patch " + patch.name()).orElse("")
                    + ", " + choice.server().label() + ", protocol " + choice.protocol()
                    + plan.pooler(variant)
                            .map(pooler -> ", through " + pooler.describe())
                            .orElse("") + ": "
                    + count(subjects, "workload"));
        }
        lines.add("  Load: " + steps.stream().map(Step::load).distinct().collect(Collectors.joining("; ")));
        lines.add("  Each step: "
                + steps.stream()
                        .map(step -> step.kind() == Step.Kind.JOURNEY
                                ? "as long as the journey's users take"
                                : length(step.pace()))
                        .distinct()
                        .collect(Collectors.joining("; ")));
        if (steps.stream().anyMatch(plan::measuresRlsCost)) {
            lines.add("  Each workload takes turns with the same rows read without the policies.");
        }
        plan.settings()
                .injectors()
                .ifPresent(
                        injectors -> lines.add("  The clients are divided among " + count(injectors.count(), "injector")
                                + (injectors.place() == InjectorSettings.Place.LOCAL
                                        ? " on this machine."
                                        : " in Kubernetes.")));
        if (!plan.slicedGroups().isEmpty()) {
            lines.add("  Variants take turns in slices"
                    + (plan.settings().traffic().precision().isPresent()
                            ? ", and for longer where precision needs it."
                            : "."));
        }
        plan.settings()
                .subjects()
                .variables()
                .forEach((name, value) -> lines.add("  Variable " + name + " = "
                        + plan.settings().describe().getOrDefault("var." + name, value)));
        if (plan.settings().traffic().findRate()) {
            lines.add("  Workloads without a budget are left out of the rate search.");
        }
        return lines;
    }

    private static String length(Pace pace) {
        Integer warmup = pace.warmupTransactions();
        Integer measured = pace.transactions();
        return (warmup == null ? exact(pace.warmup()) : count(warmup, "transaction")) + " of warm-up, then "
                + (measured == null ? exact(pace.duration()) : count(measured, "transaction") + " a client");
    }

    private static String exact(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
