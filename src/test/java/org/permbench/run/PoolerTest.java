package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.server.Observations.ask;
import static org.permbench.server.Observations.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.cleanup.FileModes;
import org.permbench.cleanup.RunFolder;
import org.permbench.result.Diagnosis;
import org.permbench.result.StepResult;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ForeignPooler;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;

/** Runs through a PgBouncer that the run starts. */
@Tag("slow")
class PoolerTest {
    private static Database server;
    private static String url;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        ForeignPooler.assumeInstalled();
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
        ask(server.owner(), """
            create role tester login createdb password 'it''s é';
            create table notes (id int); grant all on notes to tester;
                create function scribble() returns int language sql as 'insert into notes values (1) returning id';
                create function sign_in(who int) returns text language sql as $$ select set_config('app.who', who::text, false) $$""");
        url = "url=postgres://tester:it%27s%20%C3%A9@" + server.owner().address() + "/permbench";
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void modesAreComparedInOneRunUnderTheSameSettings() throws IOException {
        TestRun run = run(
                """
            \\set expect 1
            select (current_setting('work_mem') || current_setting('app.note') || current_setting('timezone') = '9MBit''sAsia/Tokyo')::int;
            """,
                "pooler=none,transaction,session",
                "clients=2,3",
                "set.work_mem=9MB",
                "set.app.note=it's",
                "set.timezone=Asia/Tokyo");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results())
                .extracting(result ->
                        result.variant().label() + ": " + result.conditions().pooler())
                .containsExactlyInAnyOrder(
                        "direct: null",
                        "transaction-pool: PgBouncer in transaction mode, with a pool of 20",
                        "session-pool: PgBouncer in session mode, with a pool of 20");
        assertThat(run.steps())
                .hasSize(6)
                .allMatch(step -> step.verdict().checked() && step.detail().slices() != null);
        assertThat(run.steps()).filteredOn(step -> step.detail().pool() != null).hasSize(4);
    }

    @Test
    void moreClientsThanTheServerTakesWaitForThePool() throws IOException {
        TestRun run =
                run("select pg_sleep(0.005);", "pooler=transaction", "pool-size=2", "clients=150", "transactions=2");

        assertThat(run.exitCode()).as(run.console()).isZero();
        StepResult step = run.steps().get(0);
        assertThat(step.counts().transactions()).isEqualTo(300);
        assertThat(step.detail().pool().serverMs()).isGreaterThanOrEqualTo(5);
        assertThat(step.detail().pool().waitMs())
                .isGreaterThan(5 * step.detail().pool().serverMs());
        assertThat(step.detail().diagnosis().warnings()).noneMatch(warning -> warning.contains("could not be seen"));
        assertThat(run.out().resolve("summary.md")).content().contains("Waiting for a server connection");
    }

    @Test
    void theServersWaitsAreSeenBehindThePool() throws IOException {
        TestRun run = run(
                "select pg_sleep(0.02);",
                "pooler=transaction",
                "pool-size=1",
                "clients=3",
                "duration=0.5",
                "warmup=0.05");

        assertThat(run.steps().get(0).detail().diagnosis().waits())
                .extracting(Diagnosis.Wait::event)
                .contains("Timeout:PgSleep");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        set app.who = 7;                      | app.who = 7
        select sign_in(8);                    | app.who = 8
        begin; set role tester; commit;       | role = tester
        set search_path = tenant_9;           | search_path = tenant_9
        """)
    void anIdentityOfTheSessionIsCaughtAtAnotherClient(String script, String found) throws IOException {
        TestRun run = run(script, "pooler=transaction");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console()).contains("reached another client", found);
    }

    @Test
    void anIdentityOfTheTransactionIsNotAndTheCountStaysExact() throws Exception {
        ask(server.owner(), "create table counted (); grant insert on counted to tester");

        TestRun run = run(
                "begin; set local app.who = 7; set local role tester; insert into counted default values; commit;",
                "pooler=transaction");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(ask(server.owner(), "select count(*) from counted")).isEqualTo("20");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    select sign_in(3);             | app.who = 3
    select scribble();             | read-only transaction
    """)
    void aSuiteInAnExistingDatabaseIsHeldToItsGuardsBehindThePool(String script, String refusal) throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "database = existing, phases = [{ name = p, workloads = [{ name = w, script = w.sql }] }]",
                "w.sql",
                script);

        TestRun run = TestRun.of(folder, suite, url, "pooler=transaction");

        assertThat(run.exitCode()).isNotZero();
        assertThat(run.console()).contains(refusal);
    }

    @Test
    void aPoolerThatDiesIsNamedAndNoneOutlivesItsRun() throws Exception {
        CompletableFuture<TestRun> running = CompletableFuture.supplyAsync(() -> {
            try {
                return run("select pg_sleep(0.05) as pooled;", "pooler=transaction", "clients=3", "duration=100s");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        await(
                "the load",
                () -> ask(
                                server.owner(),
                                "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and query like '%as pooled%'")
                        .equals("3"));
        assertThat(poolers()).hasSize(1).allMatch(ProcessHandle::destroyForcibly);

        assertThat(running.join().exitCode()).isEqualTo(1);
        assertThat(running.join().console()).contains("PgBouncer has stopped");
        run("select 1;", "pooler=session");
        await("PgBouncer to end", () -> poolers().isEmpty());
    }

    @Test
    void preparedStatementsNeedARecentPgBouncer() throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "#!/bin/sh\necho PgBouncer 1.20.1\n");
        FileModes.permit(old, "rwx------");

        assertThatThrownBy(() -> run("select 1;", "pooler=transaction", "protocol=prepared", "pgbouncer=" + old))
                .hasMessageContainingAll("PgBouncer 1.20", "1.21");
        assertThat(run("select 1;", "pooler=session", "protocol=prepared").exitCode())
                .isZero();
    }

    @Test
    @EnabledIfSystemProperty(
            named = "pgbouncer.recent",
            matches = ".+",
            disabledReason = "needs -Dpgbouncer.recent=PATH, a PgBouncer 1.21 or later")
    void aRecentPgBouncerCarriesThem() throws IOException {
        TestRun run = run(
                "begin;\n\\set n random(1, 99)\n\\set expect :n\nselect :n::int;\ncommit;",
                "pooler=transaction",
                "pool-size=2",
                "clients=5",
                "protocol=prepared,pipeline",
                "pgbouncer=" + System.getProperty("pgbouncer.recent"));

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps()).extracting(step -> step.counts().transactions()).containsExactly(100L, 100L);
    }

    @Test
    @EnabledIfSystemProperty(
            named = "pgbouncer.image",
            matches = ".+",
            disabledReason = "needs Docker and -Dpgbouncer.image=IMAGE")
    void aContainerServesAsWell() throws IOException {
        TestRun run =
                run("select 1;", "pooler=transaction", "pgbouncer-image=" + System.getProperty("pgbouncer.image"));

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps().get(0).detail().pool()).isNotNull();
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnythingStarts() {
        assertThatThrownBy(() -> run("select 1;", "pooler=transaction", "pgbouncer=no/such"))
                .hasMessageContaining("apt install pgbouncer");
        assertThatThrownBy(() -> run("select 1;", "pooler=session", "pool-size=2", "clients=3"))
                .hasMessageContaining("Raise pool-size");
        assertThatThrownBy(() -> run("select 1;", "pool-size=2")).hasMessageContaining("there is no pool");
    }

    private static List<ProcessHandle> poolers() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info()
                        .commandLine()
                        .orElse("")
                        .matches(".*--daemon " + Pattern.quote(RunFolder.get().toString()) + "/.*"))
                .toList();
    }

    private TestRun run(String script, String... settings) throws IOException {
        Path own = Files.createTempDirectory(folder, "run");
        return TestRun.of(
                own,
                Stream.concat(
                                Stream.of(url, "file=" + Files.writeString(own.resolve("script.sql"), script)),
                                Stream.of(settings))
                        .toArray(String[]::new));
    }
}
