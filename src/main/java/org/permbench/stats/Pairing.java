package org.permbench.stats;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
        return Optional.of(
                paired() ? LogRatio.paired(array(ours), array(theirs)) : LogRatio.unpaired(array(ours), array(theirs)));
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
