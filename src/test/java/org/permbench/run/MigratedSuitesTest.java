package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs of suites whose set-up is a project's own. */
class MigratedSuitesTest {
    @TempDir
    Path folder;

    @Test
    void noDownSectionRunsAndTheReportListsWhatWasSupplied() throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                """
                setup = [1_state.sql]
                phases = [{ name = p, seed = [seed.sql], workloads = [{ name = w, script = w.sql, feeder = f.csv }] }]""",
                "1_state.sql",
                """
                -- migrate:up
                create extension pg_cron;
                create table state as select 'made' as steps;
                grant select on state to auditor;
                -- migrate:down
                drop table state;""",
                "seed.sql",
                "\\set word ' seeded'\n\\echo Now:word\nupdate state set steps = steps || :'word';",
                "patch.sql",
                "-- +goose Up\nupdate state set steps = steps || ' patched';\n-- +goose Down\ntruncate state;",
                "w.sql",
                "select steps from state;",
                "f.csv",
                "expect\nmade seeded patched\n");

        TestRun run = TestRun.of(folder, suite, "patch=" + folder.resolve("shop/patch.sql"));

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console()).contains("Now seeded");
        assertThat(run.out().resolve("summary.md")).content().contains("cron is a stand-in", "their own: auditor");
    }

    @Test
    void aSuiteWithItsOwnCopyOfSupabaseKeepsWorking() throws IOException {
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                """
                setup = [stand-in.sql], login = authenticator, role = authenticated
                phases = [{ name = p, workloads = [{ name = w, script = w.sql, feeder = f.csv }] }]""",
                "stand-in.sql",
                """
                create role authenticated nologin noinherit;
                create role authenticator login noinherit in role authenticated;
                create schema auth;
                grant usage on schema auth to authenticated;
                create function auth.role() returns text return 'mine';""",
                "w.sql",
                "begin;\nset local role authenticated;\nselect auth.role();\ncommit;",
                "f.csv",
                "expect\nmine\n");

        TestRun run = TestRun.of(folder, suite);

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results().get(0).variant().notes()).isEmpty();
    }
}
