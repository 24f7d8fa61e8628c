package com.example;

import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.permbench.gatling.PostgresDsl.answer;
import static org.permbench.gatling.PostgresDsl.clients;
import static org.permbench.gatling.PostgresDsl.feeder;
import static org.permbench.gatling.PostgresDsl.measure;
import static org.permbench.gatling.PostgresDsl.postgres;
import static org.permbench.gatling.PostgresDsl.transaction;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import org.permbench.gatling.PostgresProtocol;

/** Two clients count an author's notes as fast as they can. Then visitors do so now and then, over 4 connections. */
public class NotesSimulation extends Simulation {
    private final PostgresProtocol postgres =
            postgres().suite("suite").seededThrough("notes").connections(4);

    private final ScenarioBuilder flatOut = scenario("flat out")
            .exec(measure("count_notes")
                    .feed(feeder("suite/authors.sql").random())
                    .sql(
                            "begin",
                            "set local role app_user",
                            "select set_config('app.author', #{author}::text, true)",
                            "select count(*) from notes",
                            "commit")
                    .check(answer().is("#{expect}")));

    private final ScenarioBuilder visit = scenario("a visit")
            .feed(postgres.inputsOf("count_notes"))
            .repeat(3)
            .on(transaction("count_notes"), pause(ofMillis(100)));

    public NotesSimulation() {
        setUp(
                        postgres.sweep(
                                flatOut, clients(2).warmingUp(ofSeconds(1)).during(ofSeconds(2))),
                        postgres.journey(visit.injectOpen(rampUsers(50).during(1))))
                .protocols(postgres)
                .assertions(
                        postgres.p95Within("count_notes", ofMillis(250)),
                        global().failedRequests().count().is(0L));
    }
}
