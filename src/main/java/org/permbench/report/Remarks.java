package org.permbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.permbench.result.FailedProbe;
import org.permbench.result.Status;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.AccessCriteria;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Figures;

/** What a report says of its runs in words. */
final class Remarks {
    private Remarks() {}

    static Block.Items problems(List<VariantRun> runs) {
        return new Block.Items(
                "Problems",
                ofRuns(
                        runs,
                        run -> run.series().stream()
                                .filter(series ->
                                        series.roundsWith(Status.SKIPPED).size()
                                                < series.rounds().size())
                                .flatMap(series -> series.problems().stream()
                                        .map(problem -> series.load().text() + ": " + problem.message() + " ("
                                                + Figures.count(problem.count(), "time") + ")"))
                                .toList()));
    }

    /** What the runs and their comparisons warn of. */
    static Block.Items warnings(Assessment report) {
        List<String> warnings = new ArrayList<>(ofRuns(report.runs(), run -> {
            List<String> lines = new ArrayList<>(Assessment.gatlingShare(run));
            lines.addAll(run.result().state().warnings());
            run.result().inspections().failedProbes().stream()
                    .filter(FailedProbe::warnOnly)
                    .forEach(probe -> lines.add(probe.text()));
            return lines;
        }));
        warnings.addAll(report.comparisons().warnings());
        return new Block.Items("Warnings", warnings);
    }

    static Block.Items notes(List<VariantRun> runs) {
        return new Block.Items(
                "Notes",
                ofRuns(
                        runs,
                        run -> Stream.concat(
                                        run.result().variant().notes().stream(), AccessCriteria.coverage(run).stream())
                                .toList()));
    }

    /** Each remark once, after the runs that it holds for unless those are all. */
    static List<String> ofRuns(List<VariantRun> runs, Function<VariantRun, List<String>> remarks) {
        Map<String, Set<VariantRun>> holders = new LinkedHashMap<>();
        for (VariantRun run : runs) {
            remarks.apply(run)
                    .forEach(remark -> holders.computeIfAbsent(remark, key -> new LinkedHashSet<>())
                            .add(run));
        }
        List<String> lines = new ArrayList<>();
        holders.forEach((remark, some) -> {
            String scope = ConditionTables.scope(some, runs);
            lines.add(scope.isEmpty() ? remark : scope + ": " + remark);
        });
        return lines;
    }
}
