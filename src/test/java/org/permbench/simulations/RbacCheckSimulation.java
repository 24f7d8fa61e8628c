package org.permbench.simulations;

import static io.gatling.javaapi.core.CoreDsl.scenario;
import static java.time.Duration.ofSeconds;
import static org.permbench.gatling.PostgresDsl.answer;
import static org.permbench.gatling.PostgresDsl.clients;
import static org.permbench.gatling.PostgresDsl.feeder;
import static org.permbench.gatling.PostgresDsl.measure;
import static org.permbench.gatling.PostgresDsl.onePerCpu;
import static org.permbench.gatling.PostgresDsl.postgres;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import org.permbench.gatling.PostgresProtocol;

/** One permission check by org role: the cheapest transaction, where the client's overhead shows most. */
public class RbacCheckSimulation extends Simulation {
    private final PostgresProtocol postgres = postgres().design("d").seededThrough("rbac");

    private final ScenarioBuilder check = scenario("rbac_check")
            .exec(measure("rbac_check")
                    .feed(feeder("feeders/role_check.sql").random())
                    .script("scenarios/d/workloads/rbac_check.sql")
                    .check(answer().is("#{expect}")));

    public RbacCheckSimulation() {
        setUp(postgres.sweep(check, clients(onePerCpu()).warmingUp(ofSeconds(2)).during(ofSeconds(10))))
                .protocols(postgres)
                .assertions(postgres.withinBudget("rbac_check"));
    }
}
