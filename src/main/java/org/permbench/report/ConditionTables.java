package org.permbench.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.permbench.result.Conditions;
import org.permbench.result.Median;
import org.permbench.result.RunResult;
import org.permbench.result.StepResult;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** The conditions of a report's runs. Each value appears once, with the runs it holds for unless that is all. */
final class ConditionTables {
    private ConditionTables() {}

    /** One value of a condition. {@code scope} is empty where all runs share it. */
    record Value(String text, String scope) {}

    /** A condition, with its values. */
    record Condition(String name, List<Value> values) {}

    /** What a reader needs in order to weigh the figures. */
    static List<Condition> main(List<VariantRun> runs) {
        return gather(runs, run -> {
            RunResult result = run.result();
            Conditions conditions = result.conditions();
            boolean published = conditions.permbenchVersion().isEmpty();
            Map<String, String> all = new LinkedHashMap<>();
            all.put("Started", start(run, runs).replaceFirst("T(\\d\\d:\\d\\d).*Z", " $1 UTC"));
            all.put("Host", result.heading().host());
            all.put("PostgreSQL", result.heading().pgVersion());
            all.put(
                    "Server",
                    conditions
                            .settings()
                            .getOrDefault("server", result.variant().server()));
            all.put("Transport", conditions.server().transport());
            all.put("Pooler", Objects.requireNonNullElse(conditions.pooler(), ""));
            all.put("Injectors", Objects.toString(conditions.injectors(), ""));
            all.put("JIT", conditions.server().jit());
            all.put("Protocol", result.variant().protocol());
            all.put("Suite", result.heading().design());
            all.put("Engine", Objects.requireNonNullElse(result.variant().impl(), ""));
            all.put("Patch", Objects.requireNonNullElse(result.variant().patch(), ""));
            all.put("Size", run.size().text());
            all.put("Each step", window(result));
            all.put("Rounds", String.valueOf(rounds(run)));
            all.put("Random seed", published ? "" : String.valueOf(conditions.randomSeed()));
            all.put(
                    "Harness",
                    published
                            ? "pgbench"
                            : "permbench " + conditions.permbenchVersion() + " on Java " + conditions.javaVersion());
            return all;
        });
    }

    /** When the first variant of a run's invocation started. */
    private static String start(VariantRun run, List<VariantRun> runs) {
        return runs.stream()
                .filter(run::alternatedWith)
                .map(other -> other.result().heading().date())
                .min(String::compareTo)
                .orElse(run.result().heading().date());
    }

    private static String window(RunResult result) {
        Map<String, String> settings = result.conditions().settings();
        String transactions = settings.getOrDefault("transactions", "");
        String warmup = settings.getOrDefault("warmup", "").replaceFirst("\\d$", "$0s");
        if (!transactions.isEmpty()) {
            return transactions + " transactions a client";
        }
        // A suite may fix the number of transactions, and then the duration that was set says nothing.
        double duration = result.heading().durationS();
        if (result.state().complete()
                && !result.workloads().isEmpty()
                && result.workloads().stream()
                        .allMatch(step -> step.tps() != null && Math.abs(step.seconds() - duration) > 0.1 * duration)) {
            return Figures.brief(Median.of(result.workloads(), StepResult::seconds)) + "s as measured (the median)";
        }
        return Figures.exact(duration) + "s" + (warmup.isEmpty() ? "" : " after a warm-up of " + warmup);
    }

    static int rounds(VariantRun run) {
        return run.result().workloads().stream()
                .mapToInt(step -> step.key().round())
                .max()
                .orElse(1);
    }

    /** All the rest: settings, server builds and file hashes. */
    static Table further(List<VariantRun> runs) {
        return table(gather(runs, run -> {
            Conditions conditions = run.result().conditions();
            Map<String, String> all = new LinkedHashMap<>(conditions.settings());
            all.put("server build", conditions.server().serverBuild());
            conditions.server().serverSettings().forEach((name, value) -> all.put("server: " + name, value));
            conditions.fileHashes().forEach((name, hash) -> all.put("SHA-256 of " + name, hash));
            return all;
        }));
    }

    static Table table(List<Condition> conditions) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Condition condition : conditions) {
            condition
                    .values()
                    .forEach(value -> rows.add(List.of(
                            Cell.of(condition.name()),
                            new Cell(value.text(), "", Cell.Tone.PROSE),
                            new Cell(value.scope(), "", Cell.Tone.PROSE))));
        }
        return Table.of("", List.of("Condition", "Value", "Only for"), rows);
    }

    private static List<Condition> gather(List<VariantRun> runs, Function<VariantRun, Map<String, String>> facts) {
        Map<String, Map<String, List<VariantRun>>> holders = new LinkedHashMap<>();
        for (VariantRun run : runs) {
            facts.apply(run)
                    .forEach((name, value) -> holders.computeIfAbsent(name, key -> new LinkedHashMap<>())
                            .computeIfAbsent(value, key -> new ArrayList<>())
                            .add(run));
        }
        List<Condition> conditions = new ArrayList<>();
        holders.forEach((name, values) -> {
            values.remove("");
            List<Value> scoped = values.entrySet().stream()
                    .map(entry -> new Value(entry.getKey(), scope(entry.getValue(), runs)))
                    .map(value -> value.scope().equals(value.text()) ? new Value(value.text(), "") : value)
                    .toList();
            if (scoped.stream().anyMatch(value -> !value.scope().isEmpty())) {
                conditions.add(new Condition(name, scoped));
            } else if (!scoped.isEmpty()) {
                conditions.add(new Condition(name, List.of(new Value(String.join("; ", values.keySet()), ""))));
            }
        });
        return conditions;
    }

    /** The shortest way to name some of the runs; empty if they are all. */
    static String scope(Collection<VariantRun> some, List<VariantRun> all) {
        if (some.size() == all.size()) {
            return "";
        }
        List<Function<VariantRun, String>> ways =
                List.of(VariantRun::label, run -> run.size().text());
        for (Function<VariantRun, String> way : ways) {
            List<String> names = some.stream().map(way).distinct().toList();
            if (all.stream().map(way).filter(names::contains).count() == some.size()) {
                return String.join("; ", names);
            }
        }
        return some.stream().map(VariantRun::name).collect(Collectors.joining("; "));
    }
}
