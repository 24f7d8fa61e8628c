package org.permbench.gatling;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;

/**
 * What a plan's steps are called in Gatling. Its report grows with each request name, so rounds share one, and in a long
 * plan so do client counts and rates, and then variants.
 */
final class RequestNames {
    private static final int MOST_NAMES = 40;

    private final List<Step> steps;
    private final BiFunction<Step, String, String> naming;
    private final Map<String, Long> windowsByName;
    private final boolean oneBudgetEach;

    RequestNames(Plan plan) {
        steps = plan.steps();
        boolean loadsVary = steps.stream().map(Step::load).distinct().count() > 1;
        BiFunction<Step, String, String> byWorkload = (step, workload) ->
                step.subject().mix().map(mix -> mix.name() + "/").orElse("") + workload;
        BiFunction<Step, String, String> byVariant =
                (step, workload) -> (step.variant().title() + " " + byWorkload.apply(step, workload)).strip();
        BiFunction<Step, String, String> byLoad =
                (step, workload) -> byVariant.apply(step, workload) + (loadsVary ? ", " + step.load() : "");
        naming = Stream.of(byLoad, byVariant)
                .filter(candidate -> all(candidate).distinct().count() <= MOST_NAMES)
                .findFirst()
                .orElse(byWorkload);
        windowsByName = all(naming).collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        oneBudgetEach = naming != byWorkload;
    }

    /** The name says so when Gatling gets only one in {@code stride} transactions. */
    String request(Step step, String workload, long stride) {
        String name = naming.apply(step, workload);
        boolean shared = step.kind() == Step.Kind.RATE_SEARCH || windowsByName.getOrDefault(name, 0L) > 1;
        return RequestLog.plain(name + (stride == 1 ? "" : shared ? " (an even share)" : " (1 in " + stride + ")"));
    }

    String verdict(Step step, String workload) {
        Double budget = step.variant().budgetMs(workload);
        String limit = budget == null || !oneBudgetEach
                ? ""
                : ": p95 within "
                        + BigDecimal.valueOf(budget).stripTrailingZeros().toPlainString() + " ms";
        return RequestLog.plain("verdict on " + naming.apply(step, workload) + limit);
    }

    /** Every verdict that the run will log. */
    List<String> verdicts() {
        return Stream.concat(all(this::verdict), Stream.of(Verdicts.WHOLE_RUN))
                .distinct()
                .toList();
    }

    private Stream<String> all(BiFunction<Step, String, String> name) {
        return steps.stream()
                .flatMap(
                        step -> step.subject().workloads().stream().map(workload -> name.apply(step, workload.name())));
    }
}
