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
    private static final double RISE = 1.05;

    public static List<Sweep> of(VariantRun run) {
        Map<String, List<Series>> byWorkload = run.series().stream()
                .filter(series -> series.load().rate() == null
                        && series.typical().detail().openLoop() == null
                        && series.sound()
                        && series.tps() != null)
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

    /** The fewest clients that reach 90% of the peak. There is none while throughput still rises at the last point. */
    public Optional<Series> knee() {
        double bestBeforeLast = points.subList(0, points.size() - 1).stream()
                .mapToDouble(Sweep::tps)
                .max()
                .orElseThrow();
        double peak = tps(peak());
        return peak > RISE * bestBeforeLast
                ? Optional.empty()
                : points.stream()
                        .filter(point -> tps(point) >= KNEE_SHARE * peak)
                        .findFirst();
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
