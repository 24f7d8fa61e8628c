package org.permbench.calibrate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.permbench.plan.Step;
import org.permbench.result.Latency;
import org.permbench.result.StepResult;
import org.permbench.seed.VariantDatabase;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Median;
import org.permbench.stats.Ratio;

/** Pairs each step with a pgbench run of the same scripts on the same server, and gives permbench's figures over pgbench's. */
public final class Calibration {
    private record Row(String variant, String workload, int clients) {}

    private record Figures(double tps, double p50Ms, double p95Ms) {}

    /** Each side's figures by round. */
    private record Sides(Map<Integer, Figures> own, Map<Integer, Figures> pgbench) {
        List<Integer> rounds() {
            return own.keySet().stream().filter(pgbench::containsKey).toList();
        }
    }

    private final Pgbench pgbench = new Pgbench();
    private final Map<Row, Sides> rows = new LinkedHashMap<>();

    /** Runs pgbench's side of a step, and returns a line about it. */
    public String runPgbench(Step step, VariantDatabase database) throws InterruptedException {
        database.doing("running pgbench");
        PgbenchLog.Window window = pgbench.run(step, database);
        List<Histogram> latencies = window.latencies();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < latencies.size(); i++) {
            Histogram nanos = latencies.get(i);
            String workload = step.subject().workloads().get(i).name();
            Figures figures = new Figures(
                    nanos.getTotalCount() / window.seconds(), Latency.millis(nanos, 50), Latency.millis(nanos, 95));
            if (figures.tps > 0) {
                sides(step, workload).pgbench.put(step.round(), figures);
            }
            lines.add(String.format(
                    Locale.ROOT,
                    "pgbench %s, %s: p50 %.3f ms, p95 %.3f ms, %.0f/s",
                    workload,
                    step.load(),
                    figures.p50Ms,
                    figures.p95Ms,
                    figures.tps));
        }
        return String.join("\n", lines);
    }

    /** Takes permbench's side of a step. */
    public void addOwn(Step step, List<StepResult> results) {
        for (StepResult result : results) {
            Double tps = result.tps();
            Double p50 = result.latency().p50Ms();
            Double p95 = result.latency().p95Ms();
            if (tps != null && p50 != null && p95 != null) {
                sides(step, result.key().name()).own.put(step.round(), new Figures(tps, p50, p95));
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
        rows.forEach((row, sides) -> {
            if (!sides.rounds().isEmpty()) {
                table.add(List.of(
                        escaped(row.variant),
                        escaped(row.workload),
                        Integer.toString(row.clients),
                        Integer.toString(sides.rounds().size()),
                        ratio(sides, Figures::tps),
                        ratio(sides, Figures::p50Ms),
                        ratio(sides, Figures::p95Ms)));
            }
        });
        return "permbench over " + pgbench.version()
                + ": the median of the paired ratios, and the 95% interval of their geometric mean.\n\n"
                + table.stream()
                        .map(cells -> "| " + String.join(" | ", cells) + " |\n")
                        .collect(Collectors.joining());
    }

    /** Markdown reads any punctuation after a backslash as itself. */
    private static String escaped(String text) {
        return text.replaceAll("\\s", " ").replaceAll("[\\p{Punct}&&[^.,/_-]]|(?<!\\w)_", "\\\\$0");
    }

    private Sides sides(Step step, String workload) {
        String variant = step.variant().title().isEmpty()
                ? step.variant().choice().protocol().toString()
                : step.variant().title();
        return rows.computeIfAbsent(
                new Row(variant, workload, step.clients()), row -> new Sides(new TreeMap<>(), new TreeMap<>()));
    }

    private static String ratio(Sides sides, ToDoubleFunction<Figures> figure) {
        double[] own =
                sides.rounds().stream().map(sides.own::get).mapToDouble(figure).toArray();
        double[] theirs = sides.rounds().stream()
                .map(sides.pgbench::get)
                .mapToDouble(figure)
                .toArray();
        double median = Objects.requireNonNull(
                Median.of(IntStream.range(0, own.length).boxed().toList(), i -> own[i] / theirs[i]));
        Ratio.Interval interval = LogRatio.paired(own, theirs).ratio(1).interval();
        return String.format(Locale.ROOT, "%.2f", median)
                + (interval == null
                        ? ""
                        : String.format(Locale.ROOT, " (%.2f to %.2f)", interval.low(), interval.high()));
    }
}
