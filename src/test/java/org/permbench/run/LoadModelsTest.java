package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.Status;
import org.permbench.result.StepResult;

/** Sweeps, rates, rounds and calibration, on a suite small enough to say what must happen. */
class LoadModelsTest {
    @TempDir
    Path folder;

    private String suite;

    @BeforeEach
    void writeSuite() throws IOException {
        suite = TestRun.suite(
                folder,
                "suite.conf",
                """
                        phases = [{
                          name = all
                          seed = [seed.sql]
                          workloads = [
                            { name = double, script = double.sql, feeder = numbers.sql }
                            { name = one_row, script = one_row.sql, vacuum = true }
                            { name = nothing, script = nothing.sql }
                          ]
                        }]
                        """,
                "seed.sql",
                "create table counter as select 0 as n; create function twice(i int) returns int return 2 * i;",
                "numbers.sql",
                "select i, 2 * i as expect from generate_series(1, 50) as i where '{\"a\": 1}'::jsonb ? 'a'; -- all",
                "double.sql",
                "\\set i random(1, 50)\nselect twice(:i);",
                "one_row.sql",
                "begin;\n\\set expect_rows 1\nupdate counter set n = n + 1;\nselect pg_sleep(0.002);\ncommit;",
                "nothing.sql",
                "select from counter where n < 0;");
    }

    @Test
    void aSweepReaches256ClientsAndBudgetsBindOnlyTheFirstSteps() throws IOException {
        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "clients=1,4,256",
                "budget-clients=4",
                "check=true",
                budget("double", "0.0001"),
                "transactions=3");

        assertThat(run.steps()).extracting(step -> step.counts().transactions()).containsExactly(3L, 12L, 768L);
        assertThat(run.steps()).allMatch(step -> step.verdict().status() == Status.OVER);
        assertThat(run.steps()).extracting(step -> step.verdict().fails()).containsExactly(true, true, false);
        assertThat(run.results().get(0).seeds()).hasSize(1);
    }

    @Test
    void aWorkloadOfAMixThatIsNeverDrawnFailsNothing() throws IOException {
        TestRun.suite(folder, "suite.conf", """
                phases = [{ name = all, seed = [seed.sql], mixes = [{ name = both, workloads = [
                  { name = usual, script = double.sql, feeder = numbers.sql, weight = 1000000 }
                  { name = rare, script = nothing.sql }] }] }]
                """);

        TestRun run = TestRun.of(folder, suite, "only=both", "check=true", budget("rare", "5"));

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.console())
                .containsPattern("rare.* not drawn")
                .contains("rare was never drawn in a step of both")
                .doesNotContain("never returned a row");
        assertThat(run.step("rare").tps()).isNull();
        assertThat(run.step("usual").counts().transactions()).isEqualTo(20);
    }

    @Test
    void clientsThatUpdateOneRowAreSummedUpAsLockWaits() {
        TestRun run = TestRun.of(folder, suite, "only=one_row", "clients=16", "duration=1", "diagnose=true");

        StepResult step = run.step("one_row");
        assertThat(step.detail().diagnosis().summary()).containsPattern("^\\d+% of the time waiting on row locks");
        assertThat(step.detail().diagnosis().serverStatements())
                .anyMatch(statement -> statement.query().startsWith("update counter"));
        assertThat(step.detail().statements())
                .extracting(statement -> statement.line())
                .containsExactly(1, 3, 4, 5);
        assertThat(step.detail().timeline().get(0).transactions())
                .isEqualTo(step.counts().transactions());
    }

    @Test
    void anOpenLoopReportsWhatItCouldNotSend() {
        // The row lock allows at most 500 transactions a second.
        TestRun run = TestRun.of(folder, suite, "only=one_row", "clients=2", "duration=0.5", "rate=4000");

        StepResult step = run.step("one_row");
        assertThat(step.counts().transactions() + step.detail().openLoop().unsent())
                .isBetween(1800L, 2200L);
        assertThat(step.counts().transactions()).isLessThan(260);
    }

    @Test
    void aRateSearchClimbsWhileTheBudgetHoldsAndFailsIfItNeverDoes() throws IOException {
        TestRun easy = TestRun.of(folder.resolve("easy"), suite, "rate=find", "check=true", budget("double", "60000"));
        TestRun hopeless = TestRun.of(
                folder.resolve("hopeless"),
                suite,
                "rate=find",
                "check=true",
                budget("double", "0.0001"),
                "transactions=2");

        assertThat(easy.exitCode()).as(easy.console()).isZero();
        assertThat(easy.steps())
                .hasSize(7)
                .allMatch(step -> step.key().trial())
                .extracting(step -> step.key().rate())
                .isSorted();
        assertThat(hopeless.exitCode()).isEqualTo(1);
        assertThat(hopeless.steps()).extracting(step -> -step.key().rate()).isSorted();
    }

    @Test
    void aWorkloadWithoutAnswersIsMarkedAndOneThatReturnsNothingIsWarnedOf() {
        TestRun run = TestRun.of(folder, suite, "only=nothing");

        assertThat(run.step("nothing").verdict().checked()).isFalse();
        assertThat(run.results().get(0).state().warnings())
                .anyMatch(warning -> warning.startsWith("nothing never returned a row"));
    }

    @Test
    void aPatchIsComparedOverRoundsAndOneFailedVariantStopsNoOther() throws IOException {
        Path slow = Files.writeString(
                folder.resolve("slow.sql"),
                "create or replace function twice(i int) returns int return (select 2 * i from pg_sleep(0.03));");
        Path broken = Files.writeString(folder.resolve("broken.sql"), "nonsense;");
        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "patch=none," + broken + "," + slow,
                "rounds=6",
                "transactions=5",
                "check=true");

        assertThat(run.results())
                .extracting(result -> result.state().complete())
                .containsExactly(true, false, true);
        assertThat(run.results().get(2).workloads())
                .extracting(step -> step.key().round())
                .containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(run.console()).contains("broken.sql:1: syntax error").containsPattern("double.*slower");
    }

    @Test
    void aSecondRunInTheSameFolderOverwritesNothing() throws IOException {
        TestRun first = TestRun.of(folder, suite, "only=double");
        String result = Files.readString(first.out().resolve("pg18-local-shop-default-default.json"));
        String summary = Files.readString(first.out().resolve("summary.md"));
        TestRun second = TestRun.of(folder, suite, "only=nothing");

        assertThat(second.results()).hasSize(2);
        assertThat(first.out().resolve("pg18-local-shop-default-default.json")).hasContent(result);
        assertThat(first.out().resolve("summary-earlier.md")).hasContent(summary);
    }

    @Test
    void aCalibrationPairsEveryStepWithPgbench() throws IOException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "pgbench"))),
                "needs pgbench on PATH");
        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "calibrate=true",
                "duration=0.3",
                "warmup=0.1",
                "clients=2",
                "protocol=simple,pipeline");

        assertThat(run.exitCode()).as(run.console()).isZero();
        List<String> rows = Files.readAllLines(run.out().resolve("calibration.md"));
        assertThat(rows)
                .filteredOn(row -> row.contains("double"))
                .hasSize(2)
                .allMatch(row -> row.matches(
                        "\\| (simple|pipeline) \\| double \\| 2 \\| 3( \\| [\\d.]+ \\([\\d.]+ to [\\d.]+\\)){3} \\|"));
    }

    private String budget(String workload, String ms) throws IOException {
        return "budgets="
                + Files.writeString(folder.resolve("budget-" + ms + ".tsv"), "default\t" + workload + "\t" + ms + "\n");
    }
}
