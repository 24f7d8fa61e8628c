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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.Diagnosis;
import org.permbench.result.FailedProbe;
import org.permbench.result.Problem;
import org.permbench.result.QueryPlan;
import org.permbench.result.Status;
import org.permbench.stats.Series;
import org.permbench.stats.VariantRun;

/** What a report says in words. A remark that holds for many runs or steps is made once. */
final class Remarks {
    private static final int NAMED_STEPS = 3;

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

    /** Why some steps' figures deserve less trust. Of several rounds, the first that has something to say speaks. */
    static Block.Items doubts(List<VariantRun> runs) {
        return new Block.Items(
                "Steps to read with care",
                ofRuns(
                        runs,
                        run -> ofSteps(run, series -> {
                            List<String> lines = new ArrayList<>(first(series, Diagnosis::warnings));
                            if (series.disturbed()) {
                                lines.add("disturbed: " + String.join("; ", first(series, Diagnosis::disturbed)));
                            }
                            if (series.unchecked()) {
                                lines.add("unchecked: there are no expected answers");
                            }
                            return lines;
                        })));
    }

    private static List<String> first(Series series, Function<Diagnosis, List<String>> remarks) {
        return series.diagnoses().stream()
                .map(remarks)
                .filter(lines -> !lines.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    static Block.Items diagnoses(List<VariantRun> runs) {
        return new Block.Items(
                "Where the time went",
                ofRuns(
                        runs,
                        run -> ofSteps(run, series -> {
                            Diagnosis diagnosis = series.typical().detail().diagnosis();
                            return diagnosis == null
                                            || diagnosis.summary().isEmpty()
                                            || series.load().trial()
                                    ? List.of()
                                    : List.of(diagnosis.summary());
                        })));
    }

    static Block.Items findings(List<VariantRun> runs) {
        return new Block.Items("In the plans", ofRuns(runs, run -> {
            Map<String, Set<String>> workloads = new LinkedHashMap<>();
            for (QueryPlan plan : run.result().checks().plans()) {
                Stream.concat(plan.findings().stream(), plan.unseen().stream())
                        .forEach(finding -> workloads
                                .computeIfAbsent(finding, key -> new LinkedHashSet<>())
                                .add(plan.workload()));
            }
            return lines(workloads);
        }));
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

    private static List<String> ofSteps(VariantRun run, Function<Series, List<String>> remarks) {
        Map<String, Set<String>> steps = new LinkedHashMap<>();
        boolean oneLoad = run.series().stream()
                        .map(series -> series.load().pressure())
                        .distinct()
                        .count()
                == 1;
        for (Series series : run.series()) {
            String step = series.load().workload()
                    + (oneLoad ? "" : " (" + series.load().pressure() + ")");
            remarks.apply(series)
                    .forEach(remark -> steps.computeIfAbsent(remark, key -> new LinkedHashSet<>())
                            .add(step));
        }
        return lines(steps);
    }

    private static List<String> lines(Map<String, Set<String>> subjects) {
        List<String> lines = new ArrayList<>();
        subjects.forEach(
                (remark, names) -> lines.add(names.stream().limit(NAMED_STEPS).collect(Collectors.joining(", "))
                        + (names.size() > NAMED_STEPS ? " and " + (names.size() - NAMED_STEPS) + " more" : "")
                        + ": " + remark));
        return lines;
    }

    private static List<String> ofRuns(List<VariantRun> runs, Function<VariantRun, List<String>> remarks) {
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
