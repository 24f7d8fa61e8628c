package org.permbench.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.permbench.result.Diagnosis;
import org.permbench.stats.Series;

/** What the backends were doing, as one stacked bar for each step. */
final class WaitChart {
    /** These always come first, so that they have the same colours in every chart. */
    private static final List<String> USUAL = List.of("CPU", "Client:ClientRead");

    private static final int FURTHER_EVENTS = 6;

    private WaitChart() {}

    static Chart of(String title, Map<String, Series> steps) {
        Map<String, List<Diagnosis.Wait>> rows = new LinkedHashMap<>();
        Map<String, Double> totals = new TreeMap<>();
        steps.forEach((name, series) -> {
            Diagnosis diagnosis = series.typical().detail().diagnosis();
            if (diagnosis != null && !diagnosis.waits().isEmpty()) {
                rows.put(name, diagnosis.waits());
                diagnosis.waits().forEach(wait -> totals.merge(wait.event(), wait.share(), Double::sum));
            }
        });
        USUAL.forEach(totals::remove);
        List<String> named = new ArrayList<>(USUAL);
        totals.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(FURTHER_EVENTS)
                .map(Map.Entry::getKey)
                .sorted()
                .forEachOrdered(named::add);
        List<Chart.Part> parts = new ArrayList<>();
        named.forEach(event -> parts.add(part(event, event::equals, rows.values())));
        parts.add(part("other", event -> !named.contains(event), rows.values()));
        return Chart.stacks(title, "%", List.copyOf(rows.keySet()), parts);
    }

    private static Chart.Part part(String name, Predicate<String> events, Collection<List<Diagnosis.Wait>> rows) {
        return new Chart.Part(
                name,
                rows.stream()
                        .map(waits -> waits.stream()
                                        .filter(wait -> events.test(wait.event()))
                                        .mapToLong(wait -> Math.round(1000 * wait.share()))
                                        .sum()
                                / 10.0)
                        .toList());
    }
}
