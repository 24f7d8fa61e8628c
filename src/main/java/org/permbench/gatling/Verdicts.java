package org.permbench.gatling;

import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.CoreDsl;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;
import org.permbench.plan.Step;
import org.permbench.result.StepResult;
import org.permbench.verdict.RunVerdict;

/**
 * Gatling's own percentiles are estimates in whole milliseconds. So each step logs its exact verdict as a request, and an
 * assertion is that this request never failed.
 */
final class Verdicts {
    /** The verdict on the run as a whole: probes, checksums, comparisons and faults. */
    static final String WHOLE_RUN = "verdict on the whole run";

    private final BiFunction<Step, String, String> naming;
    private final Set<String> awaited;

    /**
     * @param naming the request's name for a workload of a step
     * @param awaited the names that assertions watch, and that the plan may never reach
     */
    Verdicts(BiFunction<Step, String, String> naming, Collection<String> awaited) {
        this.naming = naming;
        this.awaited = new HashSet<>(awaited);
    }

    /** The name for all steps of a workload. */
    static String on(String workload) {
        return RequestLog.plain("verdict on " + workload);
    }

    static Assertion held(String name) {
        return CoreDsl.details(name).failedRequests().count().is(0L);
    }

    void step(RequestLog log, Step step, StepResult result) {
        String name = naming.apply(step, result.key().name());
        awaited.remove(name);
        log.verdict(
                GatlingRun.SCENARIO,
                name,
                result.verdict().fails()
                        ? result.key().name() + ": " + result.verdict().status().text()
                        : null);
    }

    void run(RequestLog log, RunVerdict verdict) {
        // Gatling fails an assertion that finds no request, also where the setting only left its workload out.
        awaited.forEach(name -> log.verdict(GatlingRun.SCENARIO, name, null));
        log.verdict(GatlingRun.SCENARIO, WHOLE_RUN, verdict.exitCode() == 0 ? null : "see summary.md");
    }
}
