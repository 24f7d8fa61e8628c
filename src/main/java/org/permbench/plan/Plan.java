package org.permbench.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.settings.Gates;
import org.permbench.settings.Settings;
import org.permbench.suite.Mix;
import org.permbench.suite.Size;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;

/**
 * The ordered tasks of a run. Making one reads every file and refuses bad usage, and starts nothing.
 *
 * @param seed the run's random seed, given or drawn
 */
public record Plan(Settings settings, List<Variant> variants, int rounds, long seed, List<Task> tasks) {
    private static final int CALIBRATION_ROUNDS = 6;

    public static Plan of(Settings settings) {
        List<Suite> suites = Suite.of(settings.subjects());
        refuseUnknownNames(settings, suites);
        int rounds = settings.calibrate() && !settings.isGiven("rounds")
                ? CALIBRATION_ROUNDS
                : settings.traffic().rounds();
        long seed = settings.traffic().seed().orElseGet(() -> new SplittableRandom().nextLong(1_000_000_000));
        Map<Size, List<Variant>> bySize = Matrix.variants(settings, suites).stream()
                .collect(Collectors.groupingBy(
                        variant -> variant.choice().size(), LinkedHashMap::new, Collectors.toList()));
        List<Task> tasks = new ArrayList<>();
        for (List<Variant> group : bySize.values()) {
            for (int round = 1; round <= rounds; round++) {
                List<List<Task>> passes = new ArrayList<>();
                for (Variant variant : group) {
                    passes.add(new VariantTasks(settings, variant, round, seed).tasks());
                }
                // A single round pairs nothing, so it needs only one database at a time.
                tasks.addAll(
                        rounds == 1
                                ? passes.stream().flatMap(List::stream).toList()
                                : Interleaving.merge(passes, round % 2 == 0));
            }
        }
        if (tasks.isEmpty()) {
            throw new SetupException(
                    settings.traffic().findRate()
                            ? "rate=find looks for the highest rate within budget, and no chosen workload has a budget here. Give a budgets file."
                            : "There is nothing to run: the suite has no workload, and its mixes run only on request. Name one with only.");
        }
        return new Plan(
                settings, tasks.stream().map(Task::variant).distinct().toList(), rounds, seed, List.copyOf(tasks));
    }

    public List<Step> steps() {
        return tasks.stream()
                .filter(Step.class::isInstance)
                .map(Step.class::cast)
                .toList();
    }

    /** How many windows are measured in all. */
    public int windows() {
        return steps().stream().mapToInt(Step::windows).sum();
    }

    /** Whether a missed budget of this workload, at this step, fails the run. */
    public boolean enforces(Step step, String workload) {
        Gates gates = settings.gates();
        boolean sweep = settings.traffic().clients().size() > 1;
        return gates.enforce()
                && !(sweep && step.clients() > gates.budgetClients())
                && !gates.allowMiss().contains(workload)
                && !gates.allowMiss().contains(step.variant().suite().name() + ":" + workload);
    }

    public double estimatedSeconds(Task task) {
        return task.estimatedSeconds() * (task instanceof Step && settings.calibrate() ? 2 : 1);
    }

    /** The plan in a few lines, with its estimated time. */
    public List<String> describe() {
        return PlanText.lines(this);
    }

    private static void refuseUnknownNames(Settings settings, List<Suite> suites) {
        List<String> subjects = suites.stream()
                .flatMap(suite -> suite.phases().stream())
                .flatMap(phase -> Stream.concat(
                        phase.workloads().stream().map(Workload::name),
                        phase.mixes().stream().map(Mix::name)))
                .distinct()
                .toList();
        for (String part : settings.subjects().only()) {
            if (subjects.stream().noneMatch(name -> name.contains(part))) {
                throw new SetupException("only: \"" + part + "\" matches no workload."
                        + Suggestions.didYouMean(part, subjects) + " There are: " + String.join(", ", subjects) + ".");
            }
        }
        List<String> workloads = suites.stream()
                .flatMap(suite -> suite.workloadNames().stream())
                .distinct()
                .toList();
        for (String entry : settings.gates().allowMiss()) {
            String[] parts = entry.split(":", 2);
            // One setting may serve runs of several designs, so a name under another design is left alone.
            boolean elsewhere = parts.length == 2
                    && suites.stream().noneMatch(suite -> suite.name().equals(parts[0]))
                    && Suite.bundledNames().contains(parts[0]);
            boolean known = workloads.contains(entry)
                    || (parts.length == 2
                            && suites.stream()
                                    .anyMatch(suite -> suite.name().equals(parts[0])
                                            && suite.workloadNames().contains(parts[1])));
            if (!known && !elsewhere) {
                throw new SetupException("allow-miss: " + Suggestions.unknown("workload", entry, workloads));
            }
        }
    }
}
