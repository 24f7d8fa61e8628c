package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.Status;

/** A suite that would not measure row level security is stopped before anything is timed. */
class FalseResultsTest {
    private static final String POLICY = "alter table notes enable row level security;"
            + "create policy own on notes using (owner = current_setting('app.user', true));";
    private static final String LOCAL = "true";

    @TempDir
    Path folder;

    @Test
    void aSoundSuiteRunsAndItsPlanIsExplainedAsTheTestedRole() throws IOException {
        TestRun run = run(POLICY, LOCAL);

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results().get(0).inspections().plans())
                .singleElement()
                .satisfies(plan -> assertThat(plan.plan()).contains("app.user"));
    }

    @Test
    void rlsThatIsOff() throws IOException {
        assertRefused(run("", LOCAL), "notes", "enable");
    }

    @Test
    void aPolicyThatTrustsTheLogin() throws IOException {
        assertRefused(
                run(POLICY + "create policy admin on notes using (session_user = 'postgres');", LOCAL),
                "sees rows of",
                "notes");
    }

    @Test
    void anIdentityThatOutlivesItsTransaction() throws IOException {
        assertRefused(run(POLICY, "false"), "page.sql", "app.user");
    }

    private static void assertRefused(TestRun run, String... words) {
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.step("page").verdict().status()).isEqualTo(Status.SKIPPED);
        assertThat(run.results().get(0).state().failure().message())
                .containsIgnoringCase(words[0])
                .containsIgnoringCase(words[1]);
    }

    private TestRun run(String policies, String local) throws IOException {
        return TestRun.of(
                folder,
                TestRun.suite(
                        folder,
                        "suite.conf",
                        """
                        role = app, create-role = true, protected = [notes]
                        phases = [{ name = p, seed = [seed.sql], workloads = [{ name = page, script = page.sql, feeder = users.csv }] }]
                        """,
                        "seed.sql",
                        "create table notes as select * from (values (1, 'ann'), (2, 'O''Brien')) as v (id, owner);"
                                + "grant select on notes to :\"role\";" + policies,
                        "users.csv",
                        "name,expect\nann,1\nO'Brien,2\n",
                        "page.sql",
                        "begin;\nselect set_config('app.user', :name, " + local
                                + ");\nset local role app;\nselect id from notes;\ncommit;"));
    }
}
