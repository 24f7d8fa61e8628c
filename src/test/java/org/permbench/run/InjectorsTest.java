package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.server.Observations.ask;
import static org.permbench.server.Observations.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.result.InjectorPart;
import org.permbench.result.StepResult;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.Observations;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;

/** Runs with the injectors as local processes. */
@Tag("slow")
class InjectorsTest {
    private static final String PASSWORD = "s3cret-of-tester";
    private static Database server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws SQLException {
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
        ask(
                server.owner(),
                "create role tester login password '" + PASSWORD
                        + "'; create table sent (client int, n int, drawn bigint, note text); grant all on sent to tester");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theyShareTheClientsTheDrawsAndTheFeederAsOneJvmWould() throws Exception {
        String sent =
                "select concat_ws(' ', count(distinct client), count(distinct n), count(distinct drawn), sum(drawn), count(note), max(note)) from sent";
        String[] files = {
            "w.sql",
            "\\set drawn random(1, 1000000000)\ninsert into sent values (:client_id, :n, :drawn, :note) returning n;",
            "rows.sql",
            "select n, n as expect, case when n > 1 then e'007 ''é\\n' end as note from generate_series(1, 100) n order by n"
        };
        String workloads = "{ name = w, script = w.sql, feeder = rows.sql, draw = sequence }";
        run(workloads, files, "clients=4", "injectors=0", "transactions=25");
        String alone = ask(server.owner(), sent);
        ask(server.owner(), "truncate sent");

        TestRun run = run(workloads, files, "clients=4", "transactions=25");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(ask(server.owner(), sent)).isEqualTo(alone).startsWith("4 100 100 ");
        assertThat(run.step("w").counts().transactions()).isEqualTo(100);
        assertThat(run.step("w").latency().decode().orElseThrow().getTotalCount())
                .isEqualTo(100);
        assertThat(run.step("w").detail().injectors())
                .extracting(InjectorPart::share)
                .containsExactly(0.5, 0.5);
        assertThat(run.results().get(0).conditions().injectors()).isEqualTo(2);
        assertThat(run.console())
                .contains("Cores used", "disturbance by the host could not be measured")
                .doesNotContain(PASSWORD);
        await("the injectors to end", () -> injectors().isEmpty());
    }

    @Test
    void theRateIsDividedAndEveryInjectorChecksItsAnswers() throws IOException {
        TestRun run = run(
                "{ name = w, script = w.sql }",
                new String[] {"w.sql", "\\set expect 0\nselect :client_id / 2;"},
                "clients=1,3",
                "rate=200",
                "duration=1s");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.steps().get(0).detail().injectors()).hasSize(1);
        assertThat(run.steps().get(0).counts().wrong()).isZero();
        StepResult three = run.steps().get(1);
        assertThat(three.detail().injectors()).extracting(InjectorPart::clients).containsExactly(1, 2);
        assertThat(three.counts().wrong()).isPositive();
        assertThat(three.counts().transactions()
                        + three.counts().wrong()
                        + three.detail().openLoop().unsent())
                .isBetween(150L, 250L);
    }

    @ParameterizedTest
    @CsvSource({"KILL, its process ended with code 137", "STOP, has been silent"})
    void oneThatIsLostEndsTheStepAndKeepsThoseBefore(String signal, String cause) throws Exception {
        CompletableFuture<TestRun> running = CompletableFuture.supplyAsync(() -> {
            try {
                return run(
                        "{ name = quick, script = quick.sql }, { name = long, script = long.sql }",
                        new String[] {"quick.sql", "select 1;", "long.sql", "select pg_sleep(0.1) as " + signal + ";"},
                        "clients=2",
                        "transactions=1000");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        await(
                "the load",
                () -> ask(
                                server.owner(),
                                "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and query like '%as "
                                        + signal + "%'")
                        .equals("2"));
        assertThat(injectors())
                .hasSize(2)
                .noneMatch(process -> process.info().commandLine().orElseThrow().contains(PASSWORD));
        Observations.signal(signal, injectors().get(0).pid());

        TestRun run = running.get(60, TimeUnit.SECONDS);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.console()).contains(cause);
        assertThat(run.step("quick").counts().transactions()).isEqualTo(2000);
        assertThat(run.step("long").tps()).isNull();
        assertThat(run.results().get(0).state().complete()).isFalse();
        await("the injectors to end", () -> injectors().isEmpty());
    }

    private static List<ProcessHandle> injectors() {
        return ProcessHandle.current()
                .children()
                .filter(process -> process.info().commandLine().orElse("").contains("-XX:PerMethodTrapLimit"))
                .toList();
    }

    private TestRun run(String workloads, String[] files, String... settings) throws IOException {
        Path own = Files.createTempDirectory(folder, "run");
        TestRun.suite(own, files);
        String suite = TestRun.suite(
                own, "suite.conf", "database = existing\nphases = [{ name = p, workloads = [" + workloads + "] }]");
        return TestRun.of(
                own,
                Stream.concat(
                                Stream.of(
                                        suite,
                                        "url=postgres://tester:" + PASSWORD + "@"
                                                + server.owner().address() + "/permbench",
                                        "allow-writes=true",
                                        "injectors=2",
                                        "injectors-on=local"),
                                Stream.of(settings))
                        .toArray(String[]::new));
    }
}
