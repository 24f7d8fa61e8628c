package org.permbench.simulations;

import static io.gatling.javaapi.core.CoreDsl.scenario;
import static java.time.Duration.ofSeconds;
import static org.permbench.gatling.PostgresDsl.clients;
import static org.permbench.gatling.PostgresDsl.feeder;
import static org.permbench.gatling.PostgresDsl.measure;
import static org.permbench.gatling.PostgresDsl.onePerCpu;
import static org.permbench.gatling.PostgresDsl.postgres;
import static org.permbench.gatling.PostgresDsl.rowCount;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import org.permbench.gatling.PostgresProtocol;

/** Nests a team of 1,000 members in another team, and rolls back. The function returns void, so its answer is one row. */
public class WriteNestTeamSimulation extends Simulation {
    private final PostgresProtocol postgres = postgres().design("d").seededUpTo("nesting");

    private final ScenarioBuilder nest = scenario("write_nest_team")
            .exec(measure("write_nest_team")
                    .feed(feeder("feeders/teams.sql").random())
                    .script("scenarios/d/workloads/write_nest_team.sql")
                    .check(rowCount().is(1))
                    .vacuumAfter());

    public WriteNestTeamSimulation() {
        setUp(postgres.sweep(nest, clients(onePerCpu()).warmingUp(ofSeconds(2)).during(ofSeconds(10))))
                .protocols(postgres)
                .assertions(postgres.withinBudget("write_nest_team"));
    }
}
