package org.permbench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.core.Simulation;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.run.Run;
import org.permbench.verdict.RunVerdict;

/**
 * Runs whatever the settings describe. Each step is a scenario with one virtual user for each client, and each budget
 * is an assertion. One further user starts the servers, seeds, checks, and tells the steps when to begin.
 */
public abstract class PlanSimulation extends Simulation {
    private static final String CONDUCTOR = "seeds and checks";

    private final IdentityHashMap<Step, VirtualUserThreads> usersByStep = new IdentityHashMap<>();

    /** With the settings of {@code -D} and {@code application.conf} alone. */
    protected PlanSimulation() {
        this(Map.of());
    }

    /** With other defaults for some settings, which {@code -D} and {@code application.conf} still override. */
    protected PlanSimulation(Map<String, String> defaults) {
        Launch launch = Launch.of(defaults, getClass());
        Plan plan = launch.plan();
        RequestNames names = new RequestNames(plan);
        PopulationBuilder runner = scenario(CONDUCTOR)
                .exec(ThreadedAction.of(
                        "conduct",
                        ThreadedAction.OWN_THREAD,
                        (session, log, asked) -> conduct(launch.run(), names, session, log)))
                // After a failure, the steps that are left would each wait for their second.
                .stopLoadGeneratorIf(
                        "the run has ended early",
                        session -> !usersByStep.values().stream().allMatch(VirtualUserThreads::arrived))
                .injectOpen(atOnceUsers(1));
        setUp(runner, steps(plan.steps()))
                .assertions(names.verdicts().stream()
                        .map(verdict ->
                                details(verdict).failedRequests().count().is(0L))
                        .toList());
    }

    /** A flat chain, as a nested one overflows the stack in a long plan. */
    private PopulationBuilder steps(List<Step> steps) {
        PopulationBuilder chain = population(0, steps.get(0));
        for (int i = 1; i < steps.size(); i++) {
            chain = chain.andThen(population(i, steps.get(i)));
        }
        return chain;
    }

    private PopulationBuilder population(int index, Step step) {
        VirtualUserThreads users = new VirtualUserThreads(RequestNames.scenario(index, step), step.clients());
        usersByStep.put(step, users);
        return scenario(users.scenario)
                .exec(ThreadedAction.of("measure", ThreadedAction.OWN_THREAD, (session, log, asked) -> {
                    users.serve();
                    return session;
                }))
                .injectOpen(atOnceUsers(step.clients()));
    }

    private Session conduct(Run run, RequestNames names, Session session, RequestLog log) {
        RunVerdict outcome = run.execute(new GatlingDriver(usersByStep, names, log));
        log.verdict(CONDUCTOR, RequestNames.RUN_VERDICT, outcome.exitCode() == 0 ? null : "see summary.md");
        return session;
    }
}
