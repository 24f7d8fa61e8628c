package org.permbench.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Counts;
import org.permbench.result.Diagnosis;
import org.permbench.result.Heading;
import org.permbench.result.Latency;
import org.permbench.result.StepDetail;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.result.WithoutPolicies;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Figures;

/** {@code results.csv}: one row for each workload of each step of each round, under the result file's names. */
final class Csv {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]");
    private static final String HEADER =
            "run_id variant tag design scale shape pg_version protocol phase name mix round clients rate trial"
                    + " seconds p50_ms p95_ms p99_ms mean_ms min_ms max_ms tps budget_ms transactions errors wrong"
                    + " timeouts retries unsent status enforced checked disturbed complete gatling_share without_rls recorded p50_without_policies_ms";

    private Csv() {}

    static String of(Assessment report) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        report.runs()
                .forEach(run -> run.result()
                        .workloads()
                        .forEach(step -> rows.add(row(run, step).toList())));
        return text(HEADER, rows);
    }

    /** Any table as CSV. {@code header} has the columns' names, separated by spaces. */
    static String text(String header, List<List<@Nullable Object>> rows) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setHeader(header.split(" ", -1))
                .setRecordSeparator('\n')
                .get();
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, format)) {
            for (List<@Nullable Object> row : rows) {
                printer.printRecord(row.stream().map(Csv::cell).toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static Stream<@Nullable Object> row(VariantRun run, StepResult step) {
        Heading heading = run.result().heading();
        StepKey key = step.key();
        Latency latency = step.latency();
        Counts counts = step.counts();
        StepDetail.OpenLoop openLoop = step.detail().openLoop();
        Diagnosis diagnosis = step.detail().diagnosis();
        WithoutPolicies unprotected = step.withoutPolicies();
        return Stream.of(
                heading.runId(),
                run.label(),
                heading.tag(),
                heading.design(),
                heading.scale(),
                heading.shape(),
                heading.pgVersion(),
                run.result().variant().protocol(),
                key.phase(),
                key.name(),
                key.mix(),
                key.round(),
                key.clients(),
                key.rate(),
                key.trial(),
                step.seconds(),
                latency.p50Ms(),
                latency.p95Ms(),
                latency.p99Ms(),
                latency.meanMs(),
                latency.minMs(),
                latency.maxMs(),
                step.tps(),
                step.verdict().budgetMs(),
                counts.transactions(),
                counts.errors(),
                counts.wrong(),
                counts.timeouts(),
                counts.retries(),
                openLoop == null ? null : openLoop.unsent(),
                step.verdict().status().text(),
                step.verdict().enforced(),
                step.verdict().checked(),
                diagnosis != null && !diagnosis.disturbed().isEmpty(),
                run.result().state().complete(),
                run.result().state().gatlingShare(),
                run.result().inspections().withoutRls().contains(key.name()),
                step.hasRecordedAnswers(),
                unprotected == null ? null : unprotected.p50Ms());
    }

    /** A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
    private static String cell(@Nullable Object value) {
        if (value instanceof Double figure) {
            return Figures.exact(figure);
        }
        String text = value == null ? "" : Figures.line(value.toString());
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
