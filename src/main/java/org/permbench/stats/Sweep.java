package org.permbench.stats;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One workload in a closed loop at several client counts.
 *
 * @param points those without a failed transaction, the fewest clients first
 */
public record Sweep(String workload, List<Series> points) {
    private static final double KNEE_SHARE = 0.9;

    public static List<Sweep> of(VariantRun run) {
        Map<String, List<Series>> byWorkload = run.series().stream()
                .filter(series -> series.load().rate() == null && series.sound() && series.tps() != null)
                .collect(Collectors.groupingBy(
                        series -> series.load().workload(), LinkedHashMap::new, Collectors.toList()));
        return byWorkload.entrySet().stream()
                .filter(entry -> entry.getValue().size() > 1)
                .map(entry -> new Sweep(
                        entry.getKey(),
                        entry.getValue().stream()
                                .sorted(Comparator.comparingInt(
                                        series -> series.load().clients()))
                                .toList()))
                .toList();
    }

    public Series peak() {
        return Collections.max(points, Comparator.comparingDouble(Sweep::tps));
    }

    /** The fewest clients that reach 90% of the peak. */
    public Series knee() {
        double enough = KNEE_SHARE * tps(peak());
        return points.stream().filter(point -> tps(point) >= enough).findFirst().orElseGet(this::peak);
    }

    /** The most clients whose median p95 is within the budget; empty without a budget too. */
    public Optional<Series> mostWithinBudget() {
        return points.stream().filter(Sweep::withinBudget).reduce((fewer, more) -> more);
    }

    private static boolean withinBudget(Series point) {
        Double p95 = point.p95Ms();
        Double budget = point.budgetMs();
        return p95 != null && budget != null && p95 <= budget;
    }

    private static double tps(Series point) {
        return Objects.requireNonNull(point.tps());
    }
}
