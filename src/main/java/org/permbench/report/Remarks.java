package org.permbench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.permbench.result.FailedProbe;
import org.permbench.result.Problem;
import org.permbench.result.Status;
import org.permbench.stats.Series;
import org.permbench.stats.VariantRun;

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
                                .flatMap(series -> problems(series).stream()
                                        .map(problem -> series.load().text() + ": " + problem.message() + " ("
                                                + Figures.count(problem.count(), "time") + ")"))
                                .toList()));
    }

    /** Summed over the rounds, the most frequent first. */
    static List<Problem> problems(Series series) {
        Map<String, Long> counts = new LinkedHashMap<>();
        series.rounds().stream()
                .flatMap(step -> step.detail().problems().stream())
                .forEach(problem -> counts.merge(problem.message(), problem.count(), Long::sum));
        return counts.entrySet().stream()
                .map(entry -> new Problem(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(Problem::count).reversed())
                .toList();
    }

    /** What the runs and their comparisons warn of. */
    static Block.Items warnings(Report report) {
        List<String> warnings = new ArrayList<>(ofRuns(report.runs(), run -> {
            List<String> lines = new ArrayList<>(gatlingShare(run));
            lines.addAll(run.result().state().warnings());
            run.result().checks().failedProbes().stream()
                    .filter(FailedProbe::warnOnly)
                    .forEach(probe -> lines.add(probe(probe)));
            return lines;
        }));
        warnings.addAll(report.comparisons().warnings());
        return new Block.Items("Warnings", warnings);
    }

    static Block.Items notes(List<VariantRun> runs) {
        return new Block.Items(
                "Notes", ofRuns(runs, run -> run.result().variant().notes()));
    }

    /** One sentence if Gatling did not get every sample, and otherwise none. */
    static List<String> gatlingShare(VariantRun run) {
        double share = run.result().state().gatlingShare();
        return share >= 1
                ? List.of()
                : List.of("Gatling's log and report hold an even " + Figures.percent(share)
                        + " of the samples. The figures here count every transaction.");
    }

    static String probe(FailedProbe probe) {
        return "probe " + probe.probe() + " of " + Objects.requireNonNullElse(probe.workload(), probe.phase())
                + " failed: " + probe.message();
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
