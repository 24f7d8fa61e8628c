package org.permbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.permbench.result.Diagnosis;
import org.permbench.result.QueryPlan;
import org.permbench.result.Status;
import org.permbench.stats.Series;
import org.permbench.stats.SeriesKey;
import org.permbench.stats.Sweep;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** What diagnoses and plans say of single steps. A remark that holds for many of them is made once. */
final class StepRemarks {
    private static final int NAMED_STEPS = 3;
    private static final double REMARKABLE_WAITS = 0.25;
    private static final String DOUBTS = "Steps to read with care";

    private StepRemarks() {}

    /** For the console and the summary: only what is remarkable. The page has the rest. */
    static List<Block.Items> brief(List<VariantRun> runs) {
        List<String> plans = new ArrayList<>(Remarks.ofRuns(runs, run -> ofPlans(run, QueryPlan::findings)));
        plans.addAll(unseen(runs));
        List<String> doubts = new ArrayList<>(Remarks.ofRuns(runs, run -> ofSteps(run, StepRemarks::cautions)));
        doubts.addAll(disturbance(runs));
        return List.of(
                new Block.Items("Where the time went", Remarks.ofRuns(runs, StepRemarks::summaries)),
                new Block.Items("In the plans", plans),
                new Block.Items(DOUBTS, doubts));
    }

    /** Every reason why a step's figures deserve less trust. */
    static Block.Items doubts(List<VariantRun> runs) {
        return new Block.Items(
                DOUBTS,
                Remarks.ofRuns(
                        runs,
                        run -> ofSteps(run, series -> {
                            List<String> lines = cautions(series);
                            first(series, Diagnosis::disturbed).forEach(sign -> lines.add("disturbed: " + sign));
                            return lines;
                        })));
    }

    static List<String> ofPlans(VariantRun run, Function<QueryPlan, List<String>> remarks) {
        Map<String, Set<String>> workloads = new LinkedHashMap<>();
        for (QueryPlan plan : run.result().inspections().plans()) {
            remarks.apply(plan)
                    .forEach(remark -> workloads
                            .computeIfAbsent(remark, key -> new LinkedHashSet<>())
                            .add(plan.workload()));
        }
        return lines(workloads);
    }

    private static List<String> cautions(Series series) {
        List<String> lines = new ArrayList<>(first(series, Diagnosis::warnings));
        if (series.unchecked()) {
            lines.add("unchecked: there are no expected answers");
        }
        return lines;
    }

    /** From the first round that has something to say. */
    private static List<String> first(Series series, Function<Diagnosis, List<String>> remarks) {
        return series.diagnoses().stream()
                .map(remarks)
                .filter(lines -> !lines.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<String> disturbance(List<VariantRun> runs) {
        List<Series> steps = runs.stream().flatMap(run -> run.series().stream()).toList();
        List<Series> disturbed = steps.stream().filter(Series::disturbed).toList();
        return disturbed.stream()
                .limit(1)
                .map(series -> "The host disturbed " + disturbed.size() + " of " + Figures.count(steps.size(), "step")
                        + ", first " + series.load().workload() + ": "
                        + String.join("; ", first(series, Diagnosis::disturbed)))
                .toList();
    }

    /** What no plan could show, and one example of what only some could not. */
    private static List<String> unseen(List<VariantRun> runs) {
        List<QueryPlan> plans = runs.stream()
                .flatMap(run -> run.result().inspections().plans().stream())
                .toList();
        Map<String, String> firstWorkloads = new LinkedHashMap<>();
        plans.forEach(plan -> plan.unseen().forEach(remark -> firstWorkloads.putIfAbsent(remark, plan.workload())));
        List<String> lines = new ArrayList<>();
        List<String> others = new ArrayList<>();
        firstWorkloads.forEach((remark, workload) -> {
            if (plans.stream().allMatch(plan -> plan.unseen().contains(remark))) {
                lines.add(remark);
            } else {
                others.add(workload + ": " + remark);
            }
        });
        if (others.size() > 1) {
            lines.add(others.get(0).replaceFirst("\\. .*", ".") + " The HTML report has "
                    + Figures.count(others.size() - 1, "more such remark") + ".");
        } else {
            lines.addAll(others);
        }
        return lines;
    }

    /** Of steps that missed their budget, waited much, or end a sweep; of all where they are few or were diagnosed. */
    private static List<String> summaries(VariantRun run) {
        boolean all = run.series().size() <= NAMED_STEPS
                || "true".equals(run.result().conditions().settings().get("diagnose"));
        List<SeriesKey> sweepEnds = Sweep.of(run).stream()
                .map(sweep -> sweep.points().get(sweep.points().size() - 1).load())
                .toList();
        return ofSteps(run, series -> {
            Diagnosis diagnosis = series.typical().detail().diagnosis();
            if (diagnosis == null
                    || diagnosis.summary().isEmpty()
                    || series.load().trial()) {
                return List.of();
            }
            double waiting = diagnosis.waits().stream()
                    .filter(wait -> !wait.event().equals("CPU") && !wait.event().startsWith("Client:"))
                    .mapToDouble(Diagnosis.Wait::share)
                    .sum();
            boolean remarkable =
                    series.status() == Status.OVER || waiting >= REMARKABLE_WAITS || sweepEnds.contains(series.load());
            return all || remarkable ? List.of(diagnosis.summary()) : List.of();
        });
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
}
