package org.permbench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.listFeeder;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static org.permbench.gatling.PostgresDsl.answer;
import static org.permbench.gatling.PostgresDsl.clients;
import static org.permbench.gatling.PostgresDsl.measure;
import static org.permbench.gatling.PostgresDsl.postgres;
import static org.permbench.gatling.PostgresDsl.sqlState;
import static org.permbench.gatling.PostgresDsl.transaction;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Says everything in Java, on the example's suite. One workload misses its limit, and one gives a wrong answer. */
public class InlineSimulation extends Simulation {
    private static final List<Map<String, Object>> NAMES = List.of(Map.of("name", "O'Brien; --"), Map.of("name", 7));

    private final PostgresProtocol postgres =
            postgres().suite("examples/library/suite").connections(2);

    private final ScenarioBuilder loops = scenario("loops")
            .exec(
                    measure("tight").sql("select pg_sleep(0.002)"),
                    measure("echo")
                            .feed(listFeeder(NAMES))
                            .sql("select #{name}::text")
                            .check(answer().is("#{name}")),
                    measure("refused").sql("select 1 / 0").check(sqlState().is("22012")),
                    measure("wrong").sql("select 1").check(answer().is(2)));

    private final ScenarioBuilder visit = scenario("visit")
            .feed(listFeeder(NAMES).circular())
            .exec(transaction("greet").sql("select 'hello ' || #{name}").check(answer().is("hello #{name}")));

    public InlineSimulation() {
        setUp(
                        postgres.sweep(loops, clients(1, 3).transactions(4).warmingUp(Duration.ZERO)),
                        postgres.journey(visit.injectOpen(atOnceUsers(6))))
                .protocols(postgres)
                .assertions(
                        postgres.p95Within("tight", Duration.ofNanos(1_500_000)),
                        postgres.p95Within("echo", Duration.ofMinutes(1)));
    }
}
