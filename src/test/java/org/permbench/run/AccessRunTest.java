package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.report.Reports;
import org.permbench.result.Status;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.Observations;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.verdict.Reason;

/** The access survey and the proof about the timed transaction, from a suite's files to every output. */
@Tag("slow")
class AccessRunTest {
    private static final String IDENTITY = "select set_config('app.tenant', :tenant::text, true);\n";
    private static final String PAGE = "begin;\n" + IDENTITY + "set local role app;\nselect id from notes;\ncommit;";
    private static Database server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aLeakEndsTheRunUnlessTheSuiteAllowsIt() throws IOException {
        String fault = "create policy tidy on notes for delete using (true);";
        TestRun refused = run("", "", fault, PAGE);
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.console()).contains("can delete rows of public.notes");
        assertThat(refused.step("page").verdict().status()).isEqualTo(Status.SKIPPED);
        assertThat(Reports.judge(refused.results(), List.of()).exitCode()).isEqualTo(2);

        assertThat(run("stranger-may-change = [{ table = notes, commands = [delete] }]", "", fault, PAGE)
                        .exitCode())
                .isZero();
        assertThat(run("stranger-may-change = [nots]", "", fault, PAGE).console())
                .contains("unknown protected table", "\"nots\"", "public.notes");
    }

    @Test
    void everyOutputHasTheCoverageTheWarningsAndTheStepsWithoutRls() throws IOException {
        TestRun run = run(
                "",
                ", without-rls = true",
                "create policy edit on notes for update using (tenant = tenant()) with check (true);",
                PAGE.replace("set local role app;", ""));
        assertThat(run.exitCode()).as(run.console()).isZero();
        String[] words = {
            "select, update, delete, insert on public.notes, with 3 identities",
            "hand its row of public.notes",
            "timed without RLS"
        };
        assertThat(run.console()).contains(words);
        for (String file : List.of("summary.md", "index.html", "junit.xml")) {
            assertThat(run.out().resolve(file)).content().contains(words);
        }
        assertThat(run.out().resolve("results.csv"))
                .content()
                .contains(",without_rls")
                .containsPattern("(?m),true,false,$");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin;\n%sselect id from notes;\ncommit;",
                "%sset local role app;\nselect id from notes;",
                "begin;\n%sset local role app;\nselect id from notes;\nreset role;\nselect count(*) from notes;\ncommit;",
                "begin;\n%s\\if :tenant < 3\nset local role app;\n\\endif\nselect count_notes();\ncommit;"
            })
    void aWorkloadThatSetsAnIdentityMustTakeTheRole(String script) throws IOException {
        TestRun run = run(
                "",
                "",
                "create function count_notes() returns bigint language plpgsql as 'begin return (select count(*) from notes); end';",
                script.formatted(IDENTITY));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console())
                .containsPattern(
                        "page.sql:\\d: workload page sets an identity, and then touches public.notes as role postgres")
                .contains("set local role app.", "without-rls = true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        select count(*) from notes;                                                                                          | true
        begin; set local app.trace = 'x'; select count(*) from notes; commit;                                                | true
        set role app; select set_config('app.tenant', :tenant::text, false); table notes; reset role; reset app.tenant;      | false
        `begin; select min(tenant) as t from notes \\gset\\n select set_config('app.tenant', :t::text, true); set local role app; table notes; commit;` | false
        """)
    void otherWorkloadsKeepWorkingAndAreLabelledIfRlsDoesNotApply(String script, boolean labelled) throws IOException {
        TestRun run = run("", "", "", script.replace("\\n", "\n"));
        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console().contains("timed without RLS")).isEqualTo(labelled);
    }

    @Test
    void aPatchMustGrantTheSameAlsoWhenJudgedFromTheFiles() throws IOException {
        String slowLock = "create policy unlocked on notes as restrictive for update using (id <> 3);"
                + "create policy slow on notes as restrictive for select using ((select pg_sleep(0.02) is not null));";
        Path patch = Files.writeString(
                folder.resolve("wider.sql"), "drop policy unlocked on notes; drop policy slow on notes;");

        TestRun run = run("", "", slowLock, PAGE, "patch=none," + patch, "rounds=3");

        assertThat(run.exitCode()).as(run.console()).isEqualTo(1);
        assertThat(run.console())
                .contains("for tenant=1 (page) on public.notes, update: 10 rows against 9 rows", "allow-access-change")
                .doesNotContain("faster");
        assertThat(Reports.judge(run.results(), List.of()).reasons())
                .singleElement()
                .extracting(Reason::message)
                .asString()
                .contains("does not grant the same");

        TestRun allowed = run("", "", slowLock, PAGE, "patch=none," + patch, "allow-access-change=yes");
        assertThat(allowed.exitCode()).isZero();
        assertThat(allowed.console()).contains("does not grant the same");
    }

    @Test
    void enginesThatGrantDifferentlyGetAWarning() throws IOException {
        Path open = Files.writeString(
                folder.resolve("open.sql"), "create function locked(id int) returns boolean return false;");
        Path strict = Files.writeString(
                folder.resolve("strict.sql"), "create function locked(id int) returns boolean return id = 3;");
        TestRun run = run(
                "",
                "",
                "create policy p on notes as restrictive for delete using (not locked(id));",
                PAGE,
                "impl=" + open + "," + strict);
        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console()).contains("does not grant the same", "delete: 9 rows against 10 rows");
    }

    @Test
    void theAnonymousRoleIsSurveyedWithItsScript() throws IOException, SQLException {
        String fault =
                "grant select on notes to visitor; create policy p on notes to visitor using (current_setting('app.kind', true) = 'guest');";
        assertThat(run("anonymous-role = visitor", "", "", PAGE).console())
                .contains("anonymous-role: the role visitor does not exist");
        Observations.ask(server.owner(), "create role visitor");
        assertThat(run("anonymous-role = visitor, anonymous = guest.sql", "", fault, PAGE)
                        .console())
                .contains("role visitor (logged in as postgres) sees rows of public.notes");
    }

    private TestRun run(String keys, String workloadKeys, String fault, String script, String... settings)
            throws IOException {
        Path own = Files.createTempDirectory(folder, "run");
        String suite = TestRun.suite(
                own,
                "suite.conf",
                "role = app, create-role = true, protected = [notes], stranger = stranger.sql\n" + keys
                        + "\nphases = [{ name = p, seed = [seed.sql], workloads = [{ name = page, script = page.sql, feeder = tenants.csv"
                        + workloadKeys + " }] }]",
                "seed.sql",
                """
                create table notes as select n as id, 1 + n % 3 as tenant from generate_series(1, 30) n;
                create function tenant() returns int language sql stable return nullif(current_setting('app.tenant', true), '')::int;
                grant all on notes to :"role";
                alter table notes enable row level security;
                create policy own on notes using (tenant = tenant());
                """ + fault,
                "stranger.sql",
                "select set_config('app.tenant', '-1', true);",
                "guest.sql",
                "set local app.kind = 'guest';",
                "tenants.csv",
                "tenant\n1\n2\n3\n",
                "page.sql",
                script);
        String url = "url=postgres://postgres:" + server.owner().password() + "@"
                + server.owner().address() + "/postgres";
        return TestRun.of(
                own,
                Stream.concat(Stream.of(suite, url, "transactions=3"), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
