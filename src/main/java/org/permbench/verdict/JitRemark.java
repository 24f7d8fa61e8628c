package org.permbench.verdict;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.permbench.result.QueryPlan;
import org.permbench.stats.VariantRun;

/** Says beside the verdict where a server with JIT would have given other figures. */
final class JitRemark {
    private static final int MOST_NAMED = 3;

    private JitRemark() {}

    /** One sentence without its full stop, if a plan's cost would have started JIT. */
    static Optional<String> of(List<VariantRun> runs) {
        List<String> workloads = runs.stream()
                .flatMap(run -> run.result().inspections().plans().stream())
                .filter(plan -> plan.unseen().contains(QueryPlan.JIT_WOULD_START))
                .map(QueryPlan::workload)
                .distinct()
                .toList();
        return workloads.isEmpty()
                ? Optional.empty()
                : Optional.of("This server has no JIT, and one that has would compile "
                        + workloads.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                        + (workloads.size() > MOST_NAMED ? " and " + (workloads.size() - MOST_NAMED) + " more" : ""));
    }
}
