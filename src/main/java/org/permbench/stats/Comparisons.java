package org.permbench.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Every comparison of a report. They are one family: the chance that any p50 interval misses is at most 5%.
 *
 * @param warnings what could not be compared, and where conditions differ
 */
public record Comparisons(List<Comparison> all, double threshold, List<String> warnings) {

    private record Measured(Pairing pairing, SeriesKey load, LogRatio p50) {}

    /** Compares each run with the first of its size, and with the baseline that is most like it. */
    public static Comparisons of(List<VariantRun> runs, List<VariantRun> baseline, double threshold) {
        List<Pairing> pairings = new ArrayList<>();
        for (List<VariantRun> ofSize : VariantRun.bySize(runs).values()) {
            ofSize.stream().skip(1).forEach(run -> pairings.add(new Pairing(run, ofSize.get(0), false)));
        }
        List<String> warnings = new ArrayList<>();
        pairings.addAll(Baselines.match(runs, baseline, warnings::add));

        AccessChange.among(runs).forEach(change -> warnings.addAll(change.warnings()));

        List<Measured> measured = new ArrayList<>();
        for (Pairing pairing : pairings) {
            List<Measured> common = measure(pairing);
            measured.addAll(common);
            Differences.warning(pairing, common.isEmpty()).ifPresent(warnings::add);
        }
        int family =
                (int) measured.stream().filter(each -> each.p50().hasInterval()).count();
        return new Comparisons(
                measured.stream().map(each -> judge(each, family, threshold)).toList(),
                threshold,
                List.copyOf(warnings));
    }

    private static List<Measured> measure(Pairing pairing) {
        return pairing.candidate().series().stream()
                .map(Series::load)
                .filter(load -> !load.trial())
                .flatMap(
                        load -> pairing.measure(load, Metric.P50).map(p50 -> new Measured(pairing, load, p50)).stream())
                .toList();
    }

    private static Comparison judge(Measured measured, int family, double threshold) {
        Pairing pairing = measured.pairing();
        Function<Metric, Optional<Ratio>> ratio =
                metric -> pairing.measure(measured.load(), metric).map(log -> log.ratio(Math.max(1, family)));
        Ratio p50 = measured.p50().ratio(family);
        return new Comparison(
                pairing,
                measured.load(),
                measured.p50().rounds(),
                measured.p50().blocks(),
                p50,
                ratio.apply(Metric.P95).orElse(null),
                ratio.apply(Metric.THROUGHPUT).orElse(null),
                Verdict.of(p50, threshold).unless(() -> AccessChange.voids(pairing)));
    }

    /** How many have a verdict, which is what the intervals are corrected for. */
    public long family() {
        return all.stream().filter(each -> each.verdict() != Verdict.NONE).count();
    }

    public Map<Pairing, List<Comparison>> byPairing() {
        return all.stream()
                .collect(Collectors.groupingBy(Comparison::pairing, LinkedHashMap::new, Collectors.toList()));
    }
}
