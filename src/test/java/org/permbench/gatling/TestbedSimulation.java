package org.permbench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import java.util.Map;

/** Written against release 0.1.0, and kept as it was. Visitors count their notes now and then over 4 connections. Then two clients do so as fast as they can. */
public class TestbedSimulation extends Simulation {
    private final Testbed bed = Testbed.open(Map.of("suite", "suite", "warmup", "1", "duration", "2"), "notes", 4);

    private final ScenarioBuilder visit = scenario("a visit")
            .feed(bed.feeder("count_notes"))
            .repeat(3)
            .on(bed.transaction("count_notes"), pause(Duration.ofMillis(100)));

    private final ScenarioBuilder flatOut = scenario("flat out").exec(bed.measure("count_notes"));

    public TestbedSimulation() {
        setUp(visit.injectOpen(rampUsers(50).during(1)).andThen(flatOut.injectOpen(atOnceUsers(2))))
                .assertions(global().failedRequests().count().is(0L));
    }

    @Override
    public void after() {
        bed.close();
    }
}
