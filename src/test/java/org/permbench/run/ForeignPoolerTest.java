package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.server.Observations.ask;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ForeignPooler;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.testing.TestDatabase;

/** Runs through a pooler whose one backend the application gets next. */
@Tag("slow")
class ForeignPoolerTest {
    /** All that a session can keep, but for the two settings that the pooler itself gives each client. */
    private static final String SESSION = """
        select concat_ws(' ', pg_backend_pid(), current_user, current_setting('app.tenant', true) <> '' is true, (select count(*) from pg_prepared_statements),
          (select string_agg(name || '=' || setting, ',') from pg_settings where source = 'session' and name not in ('application_name', 'DateStyle')))""";

    private static Database server;
    private static ForeignPooler pooler;
    private static Endpoint application;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
        ask(server.owner(), """
            create role app;
            create role tester login createdb createrole password 'secret' in role app, pg_read_all_stats;
            create table notes as select n as id, n as tenant from generate_series(1, 3) n;
            alter table notes owner to tester, enable row level security;
            grant all on notes to app;
            create policy own on notes using (tenant = nullif(current_setting('app.tenant', true), '')::int);
            create function scribble() returns int language sql as 'insert into notes values (9, 9) returning id';""");
        pooler = new ForeignPooler(server.owner(), "tester", "secret");
        application = new ExternalAddress(pooler.url("tester", "permbench"), Map.of()).home();
    }

    @AfterAll
    static void stop() {
        if (pooler != null) {
            pooler.close();
        }
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"simple", "extended"})
    void aRunLeavesTheSessionAsItFoundIt(String protocol) throws Exception {
        String before = ask(application, SESSION);

        TestRun run =
                run("feeder = tenants.sql", """
            begin isolation level repeatable read;
            select set_config('app.tenant', :tenant::text, true);
            set local role app;
            select id || current_setting('work_mem') || current_setting('timezone') from notes;
            commit;""", "protocol=" + protocol, "set.work_mem=9MB", "set.timezone=Asia/Tokyo");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console()).contains("TCP through a pooler", "tried select (the database is read-only)");
        assertThat(ask(application, SESSION)).isEqualTo(before);
        assertThat(ask(application, "begin; select scribble(); rollback")).isEqualTo("9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                | select scribble();                   | read-only transaction
                                | begin; select scribble(); commit;    | read-only transaction
                                | begin\\; commit\\; select scribble(); | cannot go on after a commit
        verify = write.sql      | select 1;                            | read-only transaction
        feeder = write.sql      | select 1;                            | read-only transaction
        probes = [{ name = w, script = write.sql }] | select 1;        | read-only transaction
        """)
    void nothingCanWrite(String keys, String script, String error) throws Exception {
        TestRun run = run(Objects.requireNonNullElse(keys, ""), script);
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.console()).contains(error);
        assertThat(ask(server.owner(), "select count(*) from notes")).isEqualTo("3");
    }

    @Test
    void anIdentityThatWouldLingerIsRefusedAndNeverReachesThePool() throws Exception {
        String before = ask(application, SESSION);
        assertThat(run(
                                "",
                                "begin; select set_config('app.tenant', '1', false); set local role app; table notes; commit;")
                        .console())
                .contains("app.tenant keeps");
        assertThat(ask(application, SESSION)).isEqualTo(before);
    }

    @Test
    void aNewDatabaseHoldsTheSettingsAndALoginNamesItsProject() throws SQLException {
        ServerSpec spec = new ServerSpec.External(pooler.url("tester.abcdefgh", "permbench"));
        try (Database database = Servers.open(spec, new DatabaseRequest(Map.of("work_mem", "9MB"), 2, false, false))) {
            assertThat(ask(database.owner(), "show work_mem")).isEqualTo("9MB");
            assertThat(database.ownerRole()).isEqualTo("tester");
            assertThat(database.login("authenticator").user()).isEqualTo("authenticator.abcdefgh");
            assertThat(database.login("authenticator.abcdefgh").user()).isEqualTo("authenticator.abcdefgh");
        }
        assertThat(ask(application, "show work_mem")).isEqualTo("4MB");
    }

    @Test
    void withAnAdminUrlOnlyTheClientsGoThroughIt() throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "phases = [{ name = p, seed = [seed.sql], workloads = [{ name = w, script = w.sql }] }]",
                "seed.sql",
                "create table seeded as select session_user::text as who; grant select on seeded to public;",
                "w.sql",
                "\\set expect 1\nselect (who = 'postgres' and session_user = 'tester' and current_setting('work_mem') = '9MB')::int from seeded, pg_sleep(0.002);");
        String admin = "admin-url=postgres://postgres:" + server.owner().password() + "@"
                + server.owner().address() + "/permbench";

        TestRun run = TestRun.of(
                folder,
                suite,
                "url=" + pooler.url("tester", "permbench"),
                admin,
                "clients=4",
                "set.work_mem=9MB",
                "duration=0.5",
                "warmup=0.05");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.step("w").detail().diagnosis().waits()).isNotEmpty();
        assertThat(run.step("w").detail().diagnosis().warnings())
                .noneMatch(warning -> warning.contains("could not be seen"));
        assertThat(run.results().get(0).conditions().settings().get("admin-url"))
                .doesNotContain(server.owner().password());
    }

    @Test
    void anAdminUrlOfAnotherServerIsRefused() throws SQLException {
        try (TestDatabase other = new TestDatabase()) {
            ServerSpec spec = new ServerSpec.External(pooler.url("tester", "permbench"), other.url());
            assertThatThrownBy(() -> Servers.open(spec, new DatabaseRequest(Map.of(), 2, true, false)))
                    .hasMessageContaining("different servers");
        }
    }

    private TestRun run(String keys, String script, String... settings) throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "database = existing, role = app, protected = [notes]\nphases = [{ name = p, workloads = [{ name = page, script = page.sql\n"
                        + keys + " }] }]",
                "tenants.sql",
                "select tenant, id || '9MB' || current_setting('timezone') as expect from notes",
                "write.sql",
                "select scribble() as id;",
                "page.sql",
                script);
        return TestRun.of(
                folder,
                Stream.concat(Stream.of(suite, "url=" + pooler.url("tester", "permbench")), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
