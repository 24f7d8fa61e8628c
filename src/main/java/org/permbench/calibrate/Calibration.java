package org.permbench.calibrate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.permbench.plan.Pace;
import org.permbench.plan.Step;
import org.permbench.result.Slices;
import org.permbench.seed.VariantDatabase;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Metric;
import org.permbench.stats.Ratio;

/** Pairs turns of a step with turns of pgbench, on the same scripts and server, and gives permbench's figures over pgbench's. */
public final class Calibration {
    /** One turn of pgbench. {@code transaction} is about how long one takes, as pgbench runs a count of them. */
    public record Turn(Pace pace, Duration transaction, long seed) {}

    private record Row(String variant, String workload, int clients) {}

    /** Each side's figures, turn by turn. */
    private record Sides(List<Slices.Block> own, List<Slices.Block> pgbench) {}

    private final Pgbench pgbench = new Pgbench();
    private final Map<Row, Sides> rows = new LinkedHashMap<>();

    /** Returns the figures of each of the step's workloads. */
    public List<Slices.Block> runPgbench(Step step, VariantDatabase database, Turn turn) throws InterruptedException {
        return pgbench.run(step, database, turn);
    }

    /** Takes one pair of turns: each side's figures for each workload. */
    public void add(Step step, List<Slices.Block> own, List<Slices.Block> theirs) {
        String variant = step.variant().title().isEmpty()
                ? step.variant().choice().protocol().toString()
                : step.variant().title();
        for (int part = 0; part < own.size(); part++) {
            Row row = new Row(variant, step.subject().workloads().get(part).name(), step.clients());
            Sides sides = rows.computeIfAbsent(row, key -> new Sides(new ArrayList<>(), new ArrayList<>()));
            if (own.get(part).tps() != null && theirs.get(part).tps() != null) {
                sides.own.add(own.get(part));
                sides.pgbench.add(theirs.get(part));
            }
        }
    }

    /** Ends a pgbench that is running. Any thread may call it. */
    public void stop() {
        pgbench.stop();
    }

    /** The ratios, as Markdown that also reads well on a console. */
    public String table() {
        List<List<String>> table = new ArrayList<>();
        table.add(List.of("Variant", "Workload", "Clients", "Pairs", "Throughput", "p50", "p95"));
        table.add(List.of("---", "---", "---:", "---:", "---", "---", "---"));
        rows.forEach((row, sides) -> table.add(List.of(
                escaped(row.variant),
                escaped(row.workload),
                Integer.toString(row.clients),
                Integer.toString(sides.own.size()),
                ratio(sides, Metric.THROUGHPUT),
                ratio(sides, Metric.P50),
                ratio(sides, Metric.P95))));
        return "permbench over " + pgbench.version()
                + ": the geometric mean over pairs of turns, with its 95% interval.\n\n"
                + table.stream()
                        .map(cells -> "| " + String.join(" | ", cells) + " |\n")
                        .collect(Collectors.joining());
    }

    /** Markdown reads any punctuation after a backslash as itself. */
    private static String escaped(String text) {
        return text.replaceAll("\\s", " ").replaceAll("[\\p{Punct}&&[^.,/_-]]|(?<!\\w)_", "\\\\$0");
    }

    private static String ratio(Sides sides, Metric metric) {
        double[] logs = metric.logRatios(sides.own, sides.pgbench);
        if (logs.length == 0) {
            return "";
        }
        Ratio ratio = LogRatio.ofPairs(logs).ratio(1);
        Ratio.Interval interval = ratio.interval();
        return String.format(Locale.ROOT, "%.2f", ratio.estimate())
                + (interval == null
                        ? ""
                        : String.format(Locale.ROOT, " (%.2f to %.2f)", interval.low(), interval.high()));
    }
}
