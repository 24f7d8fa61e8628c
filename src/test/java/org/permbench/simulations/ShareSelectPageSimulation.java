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

/** A page of 50 documents under the policies for org roles and for shares. */
public class ShareSelectPageSimulation extends Simulation {
    private final PostgresProtocol postgres = postgres().design("d").seededThrough("sharing");

    private final ScenarioBuilder page = scenario("share_select_page")
            .exec(measure("share_select_page")
                    .feed(feeder("feeders/share_page.sql").random())
                    .script("scenarios/common/workloads/page.sql")
                    .check(answer().is("#{expect}")));

    public ShareSelectPageSimulation() {
        setUp(postgres.sweep(page, clients(onePerCpu()).warmingUp(ofSeconds(2)).during(ofSeconds(10))))
                .protocols(postgres)
                .assertions(postgres.withinBudget("share_select_page"));
    }
}
