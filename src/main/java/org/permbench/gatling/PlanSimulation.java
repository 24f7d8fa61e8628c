package org.permbench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.ActionBuilder;
import io.gatling.javaapi.core.Simulation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.plan.Plan;
import org.permbench.settings.Settings;

/** Runs whatever the settings describe. Each client is a virtual user, and each budget is an assertion. */
public abstract class PlanSimulation extends Simulation {
    /** With the settings of {@code -D} and {@code application.conf} alone. */
    protected PlanSimulation() {
        this(Map.of());
    }

    /** With other defaults for some settings, which {@code -D} and {@code application.conf} still override. */
    protected PlanSimulation(Map<String, String> defaults) {
        GatlingAdapter.Attached attached = GatlingAdapter.launched()
                .orElseGet(() -> GatlingAdapter.orExit(() -> {
                    Plan plan = Plan.of(Settings.fromSystemProperties(defaults));
                    return new GatlingAdapter.Attached(
                            plan, new GatlingAdapter(GatlingConsole.Shown.ESSENTIAL).attach(plan, verdicts(plan)));
                }));
        ActionBuilder client = ThreadedAction.of(
                "measure",
                context -> ThreadedAction.onOwnThread((session, log, asked) -> {
                    attached.run().start(Optional.of(log));
                    attached.run().serve();
                    return session;
                }));
        setUp(scenario(GatlingRun.SCENARIO)
                        .exec(client)
                        .injectOpen(atOnceUsers(attached.plan().mostClients())))
                .assertions(new RequestNames(attached.plan())
                        .verdicts().stream().map(Verdicts::held).toList());
    }

    static Verdicts verdicts(Plan plan) {
        return new Verdicts(new RequestNames(plan)::verdict, List.of());
    }
}
