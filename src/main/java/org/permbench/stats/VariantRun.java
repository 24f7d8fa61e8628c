package org.permbench.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.permbench.result.Heading;
import org.permbench.result.RunResult;

/** One result among those of a report: named apart from the others, with its steps gathered over the rounds. */
public final class VariantRun {
    private final RunResult result;
    private final String label;
    private final String name;
    private final Map<SeriesKey, Series> series = new LinkedHashMap<>();

    private VariantRun(RunResult result, String label, String name) {
        this.result = result;
        this.label = label;
        this.name = name;
        result.workloads().stream()
                .collect(Collectors.groupingBy(
                        step -> SeriesKey.of(step.key()), LinkedHashMap::new, Collectors.toList()))
                .forEach((load, rounds) -> series.put(
                        load,
                        new Series(
                                load,
                                List.copyOf(rounds),
                                result.inspections()
                                        .withoutRls()
                                        .contains(rounds.get(0).key().name()))));
    }

    /** Invocations keep the order given, and the variants of each are put in theirs. */
    public static List<VariantRun> of(List<RunResult> results) {
        List<String> invocations =
                results.stream().map(result -> result.variant().invocation()).toList();
        List<RunResult> ordered = results.stream()
                .distinct()
                .sorted(Comparator.comparingInt((RunResult result) ->
                                invocations.indexOf(result.variant().invocation()))
                        .thenComparingInt(result -> result.variant().position()))
                .toList();
        boolean oneSize = ordered.stream().map(DataSize::of).distinct().count() == 1;
        List<VariantRun> runs = new ArrayList<>();
        for (RunResult result : ordered) {
            String label = label(result, ordered);
            runs.add(new VariantRun(
                    result,
                    label,
                    oneSize ? label : label + " (" + DataSize.of(result).text() + ")"));
        }
        return List.copyOf(runs);
    }

    private static String label(RunResult result, List<RunResult> all) {
        String label = result.variant().label();
        List<RunResult> namesakes = all.stream()
                .filter(other -> other.variant().label().equals(label)
                        && DataSize.of(other).equals(DataSize.of(result)))
                .toList();
        if (namesakes.size() == 1) {
            return label;
        }
        List<Function<Heading, String>> marks = List.of(
                heading -> Objects.requireNonNullElse(heading.tag(), ""),
                heading -> "pg" + heading.pgVersion(),
                Heading::date);
        for (Function<Heading, String> mark : marks) {
            if (namesakes.stream().map(RunResult::heading).map(mark).distinct().count() == namesakes.size()) {
                return (label + " " + mark.apply(result.heading())).strip();
            }
        }
        return label + " #" + (namesakes.indexOf(result) + 1);
    }

    /** The runs of each size. The first of each is its reference. */
    public static Map<DataSize, List<VariantRun>> bySize(List<VariantRun> runs) {
        return runs.stream().collect(Collectors.groupingBy(VariantRun::size, LinkedHashMap::new, Collectors.toList()));
    }

    public RunResult result() {
        return result;
    }

    /** Unique among the runs of its size. */
    public String label() {
        return label;
    }

    /** Unique among all runs. */
    public String name() {
        return name;
    }

    public DataSize size() {
        return DataSize.of(result);
    }

    /** In run order. */
    public List<Series> series() {
        return List.copyOf(series.values());
    }

    public Optional<Series> series(SeriesKey load) {
        return Optional.ofNullable(series.get(load));
    }

    /** Whether the two alternated in one invocation, so that their rounds are pairs. */
    public boolean alternatedWith(VariantRun other) {
        String invocation = result.variant().invocation();
        return !invocation.isEmpty() && invocation.equals(other.result.variant().invocation());
    }
}
