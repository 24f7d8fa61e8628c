package org.permbench.stats;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.result.Median;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/**
 * What {@code rate=find} found for one workload or mix at one client count.
 *
 * @param rate the highest rate at which every workload held, as the median over the rounds; 0 if none did
 * @param bounded false if no higher rate was seen to miss, so that the true limit may lie above
 */
public record HighestRate(String name, int clients, double rate, boolean bounded) {

    public static List<HighestRate> of(VariantRun run) {
        Map<Map.Entry<String, Integer>, List<StepResult>> searches = run.result().workloads().stream()
                .filter(step -> step.key().trial() && step.verdict().status() != Status.SKIPPED)
                .collect(Collectors.groupingBy(
                        step -> Map.entry(
                                Objects.requireNonNullElse(
                                        step.key().mix(), step.key().name()),
                                step.key().clients()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<HighestRate> found = new ArrayList<>();
        searches.forEach((search, trials) -> {
            Collection<List<StepResult>> rounds = trials.stream()
                    .collect(Collectors.groupingBy(step -> step.key().round()))
                    .values();
            double rate = Objects.requireNonNull(Median.of(rounds, HighestRate::highest));
            boolean bounded = trials.stream().anyMatch(step -> !held(step) && rate(step) > rate);
            found.add(new HighestRate(search.getKey(), search.getValue(), rate, bounded));
        });
        return found;
    }

    private static double highest(List<StepResult> trials) {
        Set<Double> missed = trials.stream()
                .filter(step -> !held(step))
                .map(HighestRate::rate)
                .collect(Collectors.toSet());
        return trials.stream()
                .mapToDouble(HighestRate::rate)
                .filter(rate -> !missed.contains(rate))
                .max()
                .orElse(0);
    }

    private static boolean held(StepResult step) {
        return step.verdict().status() == Status.OK || step.verdict().status() == Status.UNBUDGETED;
    }

    private static double rate(StepResult step) {
        return Objects.requireNonNullElse(step.key().rate(), 0.0);
    }
}
