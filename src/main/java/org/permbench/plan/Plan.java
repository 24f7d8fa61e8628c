package org.permbench.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.pooler.PoolMode;
import org.permbench.pooler.PoolerSpec;
import org.permbench.settings.CompareMethod;
import org.permbench.settings.Setting;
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
public record Plan(Settings settings, Scope scope, List<Variant> variants, long seed, List<Task> tasks) {
    /** New connections and their warm-up make a step in slices or turns this much longer. */
    private static final double BLOCK_OVERHEAD = 1.3;

    public static Plan of(Settings settings) {
        return of(settings, Scope.of(settings));
    }

    /** How many variants the settings give. */
    public static int variantCount(Settings settings) {
        return Matrix.choices(settings, Suite.of(settings.subjects())).size();
    }

    public static Plan of(Settings given, Scope scope) {
        // Steps that are compared must be alike, so the first suite's defaults hold for all.
        Settings settings = given.withDefaults(scope.suites().get(0).defaults());
        refuseUnknownNames(settings, scope);
        int rounds = settings.traffic().rounds();
        long seed = settings.traffic().seed().orElseGet(() -> new SplittableRandom().nextLong(1_000_000_000));
        Map<Size, List<Variant>> bySize = Matrix.variants(settings, scope).stream()
                .collect(Collectors.groupingBy(
                        variant -> variant.choice().size(), LinkedHashMap::new, Collectors.toList()));
        List<Task> tasks = new ArrayList<>();
        for (List<Variant> group : bySize.values()) {
            for (int round = 1; round <= rounds; round++) {
                List<List<Task>> passes = new ArrayList<>();
                for (Variant variant : group) {
                    passes.add(new VariantTasks(settings, scope, variant, round, seed).tasks());
                }
                // A single round of whole steps pairs nothing, so it needs only one database at a time.
                boolean sliced = passes.stream().flatMap(List::stream).anyMatch(task -> slices(settings, task));
                tasks.addAll(
                        rounds == 1 && !sliced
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
        Plan plan = new Plan(
                settings, scope, tasks.stream().map(Task::variant).distinct().toList(), seed, List.copyOf(tasks));
        plan.variants().forEach(plan::pooler); // Refuses a pool that is too small.
        if (settings.injectors().isPresent()
                && plan.steps().stream().anyMatch(step -> step.kind() == Step.Kind.JOURNEY)) {
            throw new SetupException(
                    "injectors: they run the loop of measure, and cannot run Gatling's own users, which transaction needs.");
        }
        if (settings.traffic().precision().isPresent()
                && plan.slicedGroups().stream()
                        .allMatch(group -> group.get(0).pace().transactions() != null)) {
            throw new SetupException("precision needs two or more variants of one size in slices, with a duration."
                    + " Give a list such as impl=a.sql,b.sql, and leave out rate, transactions and compare=steps.");
        }
        return plan;
    }

    public int rounds() {
        return settings.traffic().rounds();
    }

    /** The tasks in order. Steps that take turns in slices are together, the first variant first, and any other task is alone. */
    public List<List<Task>> batches() {
        List<List<Task>> batches = new ArrayList<>();
        for (Task task : tasks) {
            List<Task> last = batches.isEmpty() ? List.of() : batches.get(batches.size() - 1);
            if (slices(settings, task)
                    && !last.isEmpty()
                    && last.get(0) instanceof Step other
                    && other.isSameWorkAs((Step) task)) {
                last.add(task);
                last.sort(Comparator.comparingInt(each -> each.variant().position()));
            } else {
                batches.add(new ArrayList<>(List.of(task)));
            }
        }
        return batches;
    }

    /** The steps that take turns with each other. */
    public List<List<Step>> slicedGroups() {
        return batches().stream()
                .filter(batch -> batch.size() > 1)
                .map(batch -> batch.stream().map(Step.class::cast).toList())
                .toList();
    }

    /**
     * Whether a step also takes turns with the same work without policies. A suite's default asks for that only where no
     * variants are compared.
     */
    public boolean measuresRlsCost(Step step) {
        return settings.rlsCost()
                && (settings.isGiven(Setting.RLS_COST.key())
                        || variants.stream()
                                        .map(variant -> variant.choice().size())
                                        .distinct()
                                        .count()
                                == variants.size())
                && !settings.calibrate()
                && settings.injectors().isEmpty()
                && step.variant().choice().pooler() == PoolMode.NONE
                && step.canBeSliced()
                && step.subject().mix().isEmpty();
    }

    /** The pooler in front of a variant's server, if it has one. */
    public Optional<PoolerSpec> pooler(Variant variant) {
        return settings.pooling()
                .spec(
                        variant.choice().pooler(),
                        steps().stream()
                                .filter(step -> step.variant() == variant)
                                .mapToInt(Step::clients)
                                .max()
                                .orElse(1));
    }

    /** The most clients that any step's loop has in this JVM. */
    public int mostClients() {
        return settings.injectors().isPresent()
                ? 1
                : steps().stream()
                        .filter(step -> step.kind() != Step.Kind.JOURNEY)
                        .mapToInt(Step::clients)
                        .max()
                        .orElse(0);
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
        return new Enforcement(this).excuse(step, workload).isEmpty();
    }

    public double estimatedSeconds(Task task) {
        boolean compared = slices(settings, task)
                && variants.stream()
                                .filter(other -> other.choice()
                                        .size()
                                        .equals(task.variant().choice().size()))
                                .count()
                        > 1;
        return task.estimatedSeconds()
                * (task instanceof Step step && (settings.calibrate() || measuresRlsCost(step))
                        ? 2 * BLOCK_OVERHEAD
                        : compared ? BLOCK_OVERHEAD : 1);
    }

    /** The plan in a few lines, with its estimated time. */
    public List<String> describe() {
        return PlanText.lines(this);
    }

    private static boolean slices(Settings settings, Task task) {
        return settings.traffic().compare() == CompareMethod.SLICES
                && !settings.calibrate()
                && settings.injectors().isEmpty()
                && task instanceof Step step
                && step.canBeSliced();
    }

    private static void refuseUnknownNames(Settings settings, Scope scope) {
        List<Suite> suites = scope.suites();
        List<String> subjects = suites.stream()
                .flatMap(suite -> suite.phases().stream())
                .flatMap(phase -> Stream.concat(
                        phase.workloads().stream().map(Workload::name),
                        phase.mixes().stream().map(Mix::name)))
                .filter(scope::runs)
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
