package org.permbench.stats;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.permbench.result.Slices;
import org.permbench.result.StepResult;

/**
 * Two runs of one size to compare.
 *
 * @param baseline whether the reference is a stored baseline
 */
public record Pairing(VariantRun candidate, VariantRun reference, boolean baseline) {

    /** Whether their rounds were measured back to back. */
    public boolean paired() {
        return !baseline && candidate.alternatedWith(reference);
    }

    public String referenceName() {
        return baseline ? "baseline " + reference.label() : reference.label();
    }

    public String text() {
        return candidate.name() + " against " + referenceName();
    }

    /** Empty where the two have no usable rounds of this load to compare. */
    Optional<LogRatio> measure(SeriesKey load, Metric metric) {
        Map<Integer, Double> ours = figures(candidate, load, metric);
        Map<Integer, Double> theirs = figures(reference, load, metric);
        if (paired()) {
            ours.keySet().retainAll(theirs.keySet());
            theirs.keySet().retainAll(ours.keySet());
        }
        if (ours.isEmpty() || theirs.isEmpty()) {
            return Optional.empty();
        }
        List<double[]> blocks = paired()
                ? ours.keySet().stream()
                        .map(round -> blockRatios(load, round, metric))
                        .toList()
                : List.of();
        if (!blocks.isEmpty() && blocks.stream().allMatch(round -> round.length > 0)) {
            return Optional.of(LogRatio.sliced(blocks));
        }
        return Optional.of(
                paired() ? LogRatio.paired(array(ours), array(theirs)) : LogRatio.unpaired(array(ours), array(theirs)));
    }

    /** None unless the two took turns with each other in this round. */
    private double[] blockRatios(SeriesKey load, int round, Metric metric) {
        Optional<Slices> ours = slices(candidate, load, round);
        Optional<Slices> theirs = slices(reference, load, round);
        return ours.isPresent()
                        && theirs.isPresent()
                        && ours.get().group() == theirs.get().group()
                ? metric.logRatios(ours.get().blocks(), theirs.get().blocks())
                : new double[0];
    }

    private static Optional<Slices> slices(VariantRun run, SeriesKey load, int round) {
        return run.series(load).stream()
                .flatMap(series -> series.rounds().stream())
                .filter(step -> step.key().round() == round)
                .findFirst()
                .map(step -> step.detail().slices());
    }

    private static Map<Integer, Double> figures(VariantRun run, SeriesKey load, Metric metric) {
        Map<Integer, Double> byRound = new TreeMap<>();
        for (StepResult step : run.series(load).map(Series::rounds).orElse(List.of())) {
            Double figure = metric.of(step);
            if (figure != null) {
                byRound.put(step.key().round(), figure);
            }
        }
        return byRound;
    }

    private static double[] array(Map<Integer, Double> byRound) {
        return byRound.values().stream().mapToDouble(Double::doubleValue).toArray();
    }
}
