package org.permbench.gatling;

import io.gatling.javaapi.jdbc.JdbcDsl;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.permbench.load.Measurement;
import org.permbench.plan.Step;
import org.permbench.result.StepResult;
import org.permbench.run.Driver;
import org.permbench.seed.FeederSource;

/** Runs a plan's clients on Gatling's virtual users, and gives Gatling their samples and verdicts. */
final class GatlingDriver implements Driver {
    static final FeederSource JDBC_FEEDER = (url, user, password, sql) ->
            JdbcDsl.jdbcFeeder(url, user, password, sql).readRecords();
    static final String FAILED = "a wrong answer, an error or a timeout";

    private final IdentityHashMap<Step, VirtualUserThreads> usersByStep;
    private final RequestNames names;
    private final RequestLog log;

    GatlingDriver(IdentityHashMap<Step, VirtualUserThreads> usersByStep, RequestNames names, RequestLog log) {
        this.usersByStep = usersByStep;
        this.names = names;
        this.log = log;
    }

    @Override
    public FeederSource feeders() {
        return JDBC_FEEDER;
    }

    @Override
    public Executor clients(Step step) throws InterruptedException {
        users(step).awaitUsers();
        return users(step);
    }

    @Override
    public long take(Step step, Measurement measurement) {
        String scenario = users(step).scenario;
        List<String> requests = step.subject().workloads().stream()
                .map(workload -> names.request(step, workload.name(), measurement.stride()))
                .toList();
        return measurement.handOver((part, right, start, end) ->
                log.request(scenario, List.of(), requests.get(part), start, end, right ? null : FAILED));
    }

    @Override
    public void release(Step step) {
        users(step).release();
    }

    /** Gatling's own percentiles are estimates in whole milliseconds, so its assertions watch our verdicts instead. */
    @Override
    public void conclude(Step step, List<StepResult> results) {
        for (StepResult result : results) {
            String status =
                    result.key().name() + ": " + result.verdict().status().text();
            log.verdict(
                    users(step).scenario,
                    names.verdict(step, result.key().name()),
                    result.verdict().fails() ? status : null);
        }
    }

    private VirtualUserThreads users(Step step) {
        return Objects.requireNonNull(usersByStep.get(step));
    }
}
