package org.permbench.report;

import java.nio.file.Path;
import java.util.List;
import org.permbench.result.AtomicFile;
import org.permbench.result.Gate;
import org.permbench.result.RunResult;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.RunVerdict;

/** Makes a report from results alone. An empty baseline means none; a threshold is a fraction, such as 0.05. */
public final class Reports {
    private Reports() {}

    /** Writes the report, with the threshold that the first result recorded. */
    public static RunVerdict write(Path out, List<RunResult> results, List<RunResult> baseline) {
        return write(out, results, baseline, recordedThreshold(results));
    }

    /** Writes {@code index.html}, {@code summary.md}, {@code junit.xml} and the two CSV files into a folder. */
    public static RunVerdict write(Path out, List<RunResult> results, List<RunResult> baseline, double threshold) {
        Assessment report = Assessment.of(results, baseline, threshold);
        AtomicFile.write(out.resolve("summary.md"), Markdown.of(report));
        AtomicFile.write(out.resolve("junit.xml"), JunitXml.of(report));
        AtomicFile.write(out.resolve("results.csv"), Csv.of(report));
        AtomicFile.write(out.resolve("comparisons.csv"), ComparisonsCsv.of(report.comparisons()));
        AtomicFile.write(out.resolve("index.html"), HtmlPage.of(report, out));
        return outcome(report);
    }

    /** Writes nothing, and uses the threshold that the first result recorded. */
    public static RunVerdict judge(List<RunResult> results, List<RunResult> baseline) {
        return judge(results, baseline, recordedThreshold(results));
    }

    /** Writes nothing. */
    public static RunVerdict judge(List<RunResult> results, List<RunResult> baseline, double threshold) {
        return outcome(Assessment.of(results, baseline, threshold));
    }

    private static RunVerdict outcome(Assessment report) {
        return new RunVerdict(ConsoleText.of(report), report.reasons());
    }

    private static double recordedThreshold(List<RunResult> results) {
        return (results.isEmpty() ? Gate.DEFAULT : results.get(0).gate()).threshold();
    }
}
