package org.permbench.verdict;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.permbench.result.Median;
import org.permbench.result.Slices;
import org.permbench.result.StepResult;
import org.permbench.result.WithoutPolicies;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Metric;
import org.permbench.stats.Ratio;
import org.permbench.stats.Series;
import org.permbench.stats.SeriesKey;
import org.permbench.stats.VariantRun;

/**
 * What the policies cost one workload.
 *
 * @param ratio of its p50 under the policies to that without them, with a 95% interval from the blocks of all rounds
 */
public record RlsCost(SeriesKey load, String table, String method, double withMs, double withoutMs, Ratio ratio) {
    /** The costliest first. */
    public static List<RlsCost> of(VariantRun run) {
        return run.series().stream()
                .filter(Series::sound)
                .flatMap(series -> of(series).stream())
                .sorted(Comparator.comparingDouble(cost -> -cost.ratio().estimate()))
                .toList();
    }

    /** The table, or the workload if it names none. */
    public String subject() {
        return table.isEmpty() ? load.workload() : table;
    }

    private static Optional<RlsCost> of(Series series) {
        List<WithoutPolicies> rounds = new ArrayList<>();
        DoubleStream.Builder logs = DoubleStream.builder();
        for (StepResult step : series.rounds()) {
            WithoutPolicies without = step.withoutPolicies();
            Slices slices = step.detail().slices();
            if (without != null && slices != null) {
                rounds.add(without);
                DoubleStream.of(Metric.P50.logRatios(slices.blocks(), without.blocks()))
                        .forEach(logs);
            }
        }
        double[] pairs = logs.build().toArray();
        return pairs.length == 0
                ? Optional.empty()
                : Optional.of(new RlsCost(
                        series.load(),
                        rounds.get(0).table(),
                        rounds.get(0).method(),
                        Objects.requireNonNull(series.p50Ms()),
                        Objects.requireNonNull(Median.of(rounds, WithoutPolicies::p50Ms)),
                        LogRatio.ofPairs(pairs).ratio(1)));
    }
}
