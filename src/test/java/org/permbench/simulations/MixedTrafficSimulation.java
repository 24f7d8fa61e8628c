package org.permbench.simulations;

import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.percent;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import org.permbench.gatling.Testbed;

/** The example to copy: users arrive, open their documents, think, and do a few more things, over 8 connections. */
public class MixedTrafficSimulation extends Simulation {
    private static final int USERS = Integer.getInteger("journey.users", 2000);
    private static final int RAMP_SECONDS = Integer.getInteger("journey.ramp", 20);

    private final Testbed bed = Testbed.open("sharing", 8);

    private final ScenarioBuilder journey = scenario("a user's visit")
            .feed(bed.feeder("share_select_page"))
            .exec(bed.transaction("share_select_page"))
            .repeat(5)
            .on(pause(Duration.ofMillis(50), Duration.ofMillis(400))
                    .randomSwitch()
                    .on(
                            percent(60).then(bed.transaction("rbac_check")),
                            percent(30).then(bed.transaction("share_list_objects")),
                            percent(10).then(bed.transaction("write_share"))));

    public MixedTrafficSimulation() {
        setUp(journey.injectOpen(rampUsers(USERS).during(RAMP_SECONDS)))
                .assertions(global().failedRequests().count().is(0L));
    }

    @Override
    public void after() {
        bed.close();
    }
}
