package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.Observations;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;

/** Runs on an external server, which these tests start, as a role that is no superuser. */
class OwnServerTest {
    private static Database server;
    private static String url;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws SQLException {
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
        query("""
                create role tester login createdb createrole password 'its-secret';
                create table hits (n int); insert into hits values (0);
                alter table hits owner to tester, enable row level security;
                select 1""");
        Map<String, String> at = server.owner().libpqEnvironment();
        url = "url=postgres://tester:its-secret@" + at.get("PGHOST") + ":" + at.get("PGPORT") + "/"
                + at.get("PGDATABASE");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aBundledDesignUsesARoleAndADatabaseOfItsOwnAndLeavesNothing() throws SQLException, IOException {
        String inventory =
                "select array(select rolname from pg_roles order by 1)::text || array(select datname from pg_database order by 1)::text";
        String before = query(inventory);
        TestRun run = TestRun.of(folder, url, "only=rbac_check,share_select_page", "protocol=simple,pipeline");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results().get(0).checksums()).containsEntry("sharing", "577076ec");
        assertThat(query(inventory)).isEqualTo(before);
        assertThat(run.console()).doesNotContain("its-secret");
        try (var files = Files.list(run.out())) {
            assertThat(files).allSatisfy(file -> assertThat(file).content().doesNotContain("its-secret"));
        }
    }

    @Test
    void scriptsRunInTheUrlsDatabaseExactlyAsOftenAsAskedAndSayThatRlsDoesNotApply() throws IOException, SQLException {
        Path write = Files.writeString(folder.resolve("write.sql"), "update hits set n = n + :scale;");
        Path read = Files.writeString(folder.resolve("read.sql"), "select n from hits;");
        int before = Integer.parseInt(query("select n from hits"));
        TestRun run = TestRun.of(folder, url, "file=" + write + "@9," + read + "@1", "transactions=50", "var.scale=3");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(Long.parseLong(query("select n from hits")) - before)
                .isEqualTo(3 * run.step("write").counts().transactions());
        assertThat(run.console()).containsPattern("RLS does not apply");
    }

    @Test
    void anExistingDatabaseIsReadOnlyUnlessWritesAreAllowed() throws IOException, SQLException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "database = existing, phases = [{ name = p, workloads = [{ name = bump, script = bump.sql }] }]",
                "bump.sql",
                "update hits set n = n + 1;");
        int before = Integer.parseInt(query("select n from hits"));

        TestRun refused = TestRun.of(folder.resolve("refused"), url, suite);
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.step("bump").detail().problems()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains("bump.sql:1", "read-only");
            assertThat(problem.count()).isEqualTo(20);
        });
        assertThat(TestRun.of(folder.resolve("allowed"), url, suite, "allow-writes=true")
                        .exitCode())
                .isZero();
        assertThat(Integer.parseInt(query("select n from hits"))).isEqualTo(before + 20);

        Files.writeString(folder.resolve("shop/bump.sql"), "begin read write;\nupdate hits set n = 0;\ncommit;");
        assertThatThrownBy(() -> TestRun.of(folder, url, suite))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("bump.sql:1", "allow-writes");
    }

    @Test
    void aSetUpThatCreatesRolesIsRefusedBeforeAnythingRuns() throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "setup = [setup.sql], phases = [{ name = p, workloads = [{ name = one, script = one.sql }] }]",
                "setup.sql",
                "create table t ();\ncreate role app;",
                "one.sql",
                "select 1;");

        assertThatThrownBy(() -> TestRun.of(folder, url, suite))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("setup.sql:2", "allow-roles");
    }

    private static String query(String sql) throws SQLException {
        return Observations.ask(server.owner(), sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stranger = lift.sql",
                "verify = lift.sql",
                "probes = [{ name = p, script = lift.sql }]",
                "feeder = lift.sql"
            })
    void noScriptOrFeederMayLiftTheReadOnlyMode(String key) throws IOException {
        boolean ofSuite = key.startsWith("stranger");
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "database = existing\n" + (ofSuite ? key : "")
                        + "\nphases = [{ name = p, workloads = [{ name = one, script = one.sql\n" + (ofSuite ? "" : key)
                        + " }] }]",
                "one.sql",
                "select 1; -- never read write",
                "lift.sql",
                key.startsWith("feeder")
                        ? "-- read write\nselect set_config('default_transaction_read_only', 'off', false) as x"
                        : "-- read write\nbegin read /* and */\nwrite;\ncommit;");
        assertThatThrownBy(() -> TestRun.of(folder, url, suite))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("lift.sql:2", "allow-writes");
    }

    @Test
    void feedersRunUnderTheRunsTimeZone() throws IOException {
        TestRun run = runOne(
                "",
                "select '2020-01-01 09:00:00+09' as expect where '2020-01-01 00:00+00'::timestamptz::text like '%+09'",
                "select '2020-01-01 00:00+00'::timestamptz;",
                "set.timezone=Asia/Tokyo");
        assertThat(run.exitCode()).as(run.console()).isZero();
    }

    @Test
    @Tag("slow")
    void aFeederThatWouldNotFitIsRefusedBeforeItIsSent() throws IOException {
        long rows = Runtime.getRuntime().maxMemory() / 2_000_000;
        TestRun run =
                runOne("", "select repeat('x', 1000000) as big from generate_series(0, " + rows + ")", "select :big;");
        assertThat(run.console()).contains("rows.sql:1: the feeder's rows do not fit in memory");
    }

    @Test
    void anOwnerUnderForcedRlsLearnsWhyAFeederIsEmptyAndCanStillDiagnose() throws IOException {
        String seed =
                "create table t as select 1 as n; alter table t enable row level security, force row level security;";
        assertThat(runOne(seed, "select n from t", "select :n;").console())
                .contains("gives no rows", "as tester", "on t, because of FORCE ROW LEVEL SECURITY");

        TestRun run = runOne(
                seed, "select 1 as expect", "select reltuples from pg_class where relname = 't';", "diagnose=true");
        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console()).contains("pg_stat_statements could not be read");
    }

    @Test
    void parentTablesAndMaterializedViewsAreAnalyzed() throws IOException {
        TestRun run = runOne(
                """
     create table p (n int) partition by list (n);
     create table p1 partition of p default partition by list (n);
     create table p2 partition of p1 default;
     create table base (n int);
     create table child () inherits (base);
     insert into p values (1);
     insert into child values (1);
     create materialized view m as table p;
     create materialized view unfilled as table p with no data;""",
                "select 'base,child,m,p,p1,p2' as expect",
                "select distinct tablename from pg_stats where schemaname = 'public' order by 1;");
        assertThat(run.exitCode()).as(run.console()).isZero();
    }

    @Test
    void aPlanThatWouldStartJitIsNamedBesideTheVerdict() throws IOException {
        assertThat(runOne("", "select 1 as n", "select :n;", "set.jit_above_cost=0")
                        .console())
                .containsPattern("PASSED.*no JIT, and one that has would compile one\\.");
    }

    private TestRun runOne(String seed, String feeder, String script, String... settings) throws IOException {
        Path own = Files.createTempDirectory(folder, "run");
        String suite = TestRun.suite(
                own,
                "suite.conf",
                "phases = [{ name = p, seed = [seed.sql], vacuum = true, workloads = [{ name = one, script = one.sql, feeder = rows.sql }] }]",
                "seed.sql",
                "select;" + seed,
                "rows.sql",
                feeder,
                "one.sql",
                script);
        return TestRun.of(
                own,
                Stream.concat(Stream.of(suite, url, "transactions=2"), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
