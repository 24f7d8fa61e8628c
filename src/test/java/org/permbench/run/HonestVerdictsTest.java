package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.plan.Enforcement;
import org.permbench.plan.Plan;
import org.permbench.report.Reports;
import org.permbench.result.Counts;
import org.permbench.result.StepResult;
import org.permbench.settings.Settings;

/** A pass says what it rests on, and a failure says what failed. */
class HonestVerdictsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clients=4,8;budget-clients=2 | budget-clients=8 enforces them
            var.rows=7                   | var.rows changes the data
            check=false                  | check=true enforces them
            allow-miss=page              | allow-miss excuses
            only=other                   | limits.tsv has no budget for these workloads
            only=other;var.rows=7        | limits.tsv has no budget for these workloads
            var.rows=5                   |
            clients=1,8;budget-clients=2 |
            """)
    void aVariantThatIsHeldToNoBudgetSaysWhy(String settings, String why) throws IOException {
        Map<String, String> given =
                new HashMap<>(Map.of("suite", suite("page\t100").substring("suite=".length()), "only", "page"));
        Stream.of(settings.split(";")).forEach(setting -> given.put(setting.split("=")[0], setting.split("=")[1]));
        Plan plan = Plan.of(Settings.load(Map.of(), given));

        Optional<String> reason =
                new Enforcement(plan).whyNothingHolds(plan.variants().get(0));

        assertThat(reason.isPresent()).isEqualTo(why != null);
        reason.ifPresent(text -> assertThat(text).contains(why));
    }

    @Test
    void theReferenceAloneIsExcusedFromItsBudgets() {
        Plan plan = Plan.of(Settings.load(
                Map.of(), Map.of("only", "rbac_check", "protocol", "simple,prepared", "allow-reference-miss", "true")));

        assertThat(plan.steps())
                .extracting(step -> plan.enforces(step, "rbac_check"))
                .containsExactly(false, true);
    }

    @Test
    void theVerdictLineSaysThatAMisspeltBudgetAndAnUnlikeBaselineEnforcedNothing() throws IOException {
        TestRun run = TestRun.of(
                folder,
                suite("pgae\t100"),
                "only=page",
                "check=true",
                "baseline=src/test/resources/results/format-1.json");

        assertThat(run.console())
                .contains("limits.tsv:1: this budget applies to nothing in suite shop. Did you mean \"page\"?")
                .containsPattern(
                        "PASSED.* Nothing was enforced on speed: .*budgets=FILE\\. Nothing was enforced against the baseline: ");
        assertThat(Reports.judge(run.results(), List.of()).console()).contains("Nothing was enforced on speed");
    }

    @Test
    void theFirstWrongAnswersAreShownHoweverManyFollow() throws IOException {
        TestRun run = TestRun.of(folder, suite(""), "only=other", "transactions=104", "draw=sequence");

        assertThat(run.console())
                .contains(
                        "limits.tsv has no budget in it", "104 wrong answers: wrong answer for i=1: expected 0, got 1");
    }

    @Test
    void aFailedProbeIsNotHeadedAsIfNothingFailed() throws IOException {
        TestRun run = TestRun.of(folder, suite(""), "only=probed");

        assertThat(run.console())
                .contains("FAILED. 1 untimed check failed. 20 transactions timed.")
                .doesNotContain("none wrong");
    }

    @Test
    void aTransactionThatOutlastsTheWindowCountsInFull() throws IOException {
        TestRun run =
                TestRun.of(folder, suite(""), "only=nap", "duration=0.05", "report-per-command=true", "progress=0.1");

        StepResult step = run.step("nap");
        assertThat(step.tps())
                .isLessThanOrEqualTo(2.5)
                .isCloseTo(1000 / step.latency().meanMs(), withinPercentage(1));
        assertThat(run.console())
                .containsPattern("progress: 0.1 s, 0.0 tps")
                .containsPattern("statement latencies in milliseconds:\\s+\\d+\\.\\d{3}  select pg_sleep");
    }

    @Test
    void aFailureInTheJvmsWarmUpCountsAndTheWindowIsStillMeasured() throws IOException {
        TestRun run = TestRun.of(folder, suite(""), "only=once", "warmup=0.15", "transactions=30");

        assertThat(run.step("once").counts()).isEqualTo(new Counts(30, 1, 0, 0, 0));
    }

    private String suite(String budgets) throws IOException {
        Files.writeString(folder.resolve("limits.tsv"), budgets);
        return TestRun.suite(
                folder,
                "suite.conf",
                """
                variables.rows = 5
                budgets = ../limits.tsv
                phases = [{ name = all, seed = [seed.sql], workloads = [
                  { name = page, script = page.sql }
                  { name = other, script = other.sql, feeder = zeros.sql }
                  { name = probed, script = page.sql, probes = [{ name = zero, script = other.sql, feeder = zeros.sql }] }
                  { name = nap, script = nap.sql }
                  { name = once, script = once.sql }
                ] }]
                """,
                "seed.sql",
                "create sequence calls;",
                "page.sql",
                "select :rows;",
                "other.sql",
                "select :i;",
                "zeros.sql",
                "select i, 0 as expect from generate_series(1, 200) as i",
                "nap.sql",
                "select pg_sleep(0.4);",
                "once.sql",
                "select 1 / (nextval('calls') - 25);");
    }
}
