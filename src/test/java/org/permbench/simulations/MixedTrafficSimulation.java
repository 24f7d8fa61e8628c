package org.permbench.simulations;

import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.percent;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static org.permbench.gatling.PostgresDsl.postgres;
import static org.permbench.gatling.PostgresDsl.transaction;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import org.permbench.gatling.PostgresProtocol;

/** The example to copy: users arrive, open their documents, think, and do a few more things, over 8 connections. */
public class MixedTrafficSimulation extends Simulation {
    private static final int USERS = Integer.getInteger("journey.users", 2000);
    private static final int RAMP_SECONDS = Integer.getInteger("journey.ramp", 20);

    private final PostgresProtocol postgres =
            postgres().design("d").seededThrough("sharing").connections(8);

    private final ScenarioBuilder visit = scenario("a user's visit")
            .feed(postgres.inputsOf("share_select_page"))
            .exec(transaction("share_select_page"))
            .repeat(5)
            .on(pause(Duration.ofMillis(50), Duration.ofMillis(400))
                    .randomSwitch()
                    .on(
                            percent(60).then(transaction("rbac_check")),
                            percent(30).then(transaction("share_list_objects")),
                            percent(10).then(transaction("write_share"))));

    public MixedTrafficSimulation() {
        setUp(postgres.journey(visit.injectOpen(rampUsers(USERS).during(RAMP_SECONDS))))
                .protocols(postgres)
                .assertions(global().failedRequests().count().is(0L));
    }
}
