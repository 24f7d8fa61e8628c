package org.permbench.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.permbench.result.RunResult;

/** Finds the stored result to compare each run with. */
final class Baselines {
    /** What should be alike, the most important first. */
    private static final List<Function<RunResult, String>> TRAITS = List.of(
            result -> result.heading().design(),
            result -> String.valueOf(result.variant().patch()),
            result -> String.valueOf(result.variant().impl()),
            result -> result.variant().protocol(),
            result -> String.valueOf(result.conditions().pooler()),
            result -> result.heading().pgVersion().replaceFirst("\\D.*", ""),
            result -> result.variant().label(),
            result -> result.variant().server(),
            result -> result.heading().host());

    private Baselines() {}

    /**
     * Of the stored results of a run's size, takes the one most like it, and of equals the latest. Another design
     * stands in only where the baseline shares no design with the runs, as then that comparison is what was asked for.
     */
    static List<Pairing> match(List<VariantRun> runs, List<VariantRun> baseline, Consumer<String> warn) {
        if (baseline.isEmpty()) {
            return List.of();
        }
        boolean anyDesign = runs.stream().noneMatch(run -> baseline.stream().anyMatch(old -> sameDesign(run, old)));
        List<Pairing> pairings = new ArrayList<>();
        for (VariantRun run : runs) {
            baseline.stream()
                    .filter(old -> old.size().equals(run.size()) && (anyDesign || sameDesign(run, old)))
                    .max(Comparator.comparingInt((VariantRun old) -> likeness(run, old))
                            .thenComparing(old -> old.result().heading().date()))
                    .ifPresentOrElse(
                            old -> pairings.add(new Pairing(run, old, true)),
                            () -> warn.accept(run.name() + " was not compared: the baseline has no result of "
                                    + run.result().heading().design() + " at "
                                    + run.size().text() + "."));
        }
        return pairings;
    }

    private static boolean sameDesign(VariantRun a, VariantRun b) {
        return a.result().heading().design().equals(b.result().heading().design());
    }

    private static int likeness(VariantRun run, VariantRun old) {
        int score = run.series().stream()
                        .anyMatch(series -> old.series(series.load()).isPresent())
                ? 1
                : 0;
        for (Function<RunResult, String> trait : TRAITS) {
            score = 2 * score + (trait.apply(run.result()).equals(trait.apply(old.result())) ? 1 : 0);
        }
        return score;
    }
}
