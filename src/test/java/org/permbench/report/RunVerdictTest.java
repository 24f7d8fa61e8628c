package org.permbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.permbench.input.SetupException;
import org.permbench.result.Counts;
import org.permbench.result.Digest;
import org.permbench.result.FailedProbe;
import org.permbench.result.Gate;
import org.permbench.result.Latency;
import org.permbench.result.Problem;
import org.permbench.result.QueryPlan;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunState;
import org.permbench.result.SampleRun;
import org.permbench.result.Status;
import org.permbench.result.StepDetail;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;
import org.permbench.verdict.Reason;
import org.permbench.verdict.RunVerdict;

class RunVerdictTest {

    @Test
    void passesWhenAllHeld() {
        RunVerdict outcome = judge(new SampleRun("d").rounds("w", 1));

        assertThat(outcome.exitCode()).isZero();
        assertThat(outcome.console())
                .endsWith("PASSED. 1 of 1 budget met. 40,000 transactions, none wrong or failed.\n");
    }

    @Test
    void budgetMissedInOneRoundFails() {
        assertFails(
                judge(new SampleRun("d").rounds("w", 1, 5.001, 1)),
                1,
                Reason.Kind.STEP,
                "d: w, 4 clients: p95 of 10.002 ms is over the budget of 10 ms in 1 of 3 rounds");
    }

    @Test
    void budgetThatIsNotEnforcedIsReportedAndPasses() {
        RunVerdict outcome = judge(new SampleRun("d").add(SampleRun.plain(SampleRun.key("w", 1, 64), 9, 1.0)));

        assertThat(outcome.exitCode()).isZero();
        assertThat(outcome.console()).contains("over (not enforced)", "0 of 1 budget met, 1 missed but not enforced");
    }

    @Test
    void wrongAnswersFailWithoutCheckToo() {
        Counts counts = new Counts(0, 0, 1_000_000, 1, 0);
        StepDetail detail = new StepDetail(
                null, List.of(), List.of(), List.of(new Problem("user 7: expected f, got t", 1_000_000)), null, null);
        StepVerdict verdict = StepVerdict.of(Latency.NONE, counts, null, false, true);
        RunVerdict outcome = judge(new SampleRun("d")
                .gate(new Gate(false, 0.05, null))
                .add(StepResult.measured(SampleRun.key("w", 1, 1), 1, Latency.NONE, counts, verdict, detail)));

        assertFails(
                outcome,
                1,
                Reason.Kind.STEP,
                "d: w, 1 client: 1,000,000 wrong answers, 1 timeout: user 7: expected f, got t");
        assertThat(outcome.console()).contains("(1,000,000 times)");
    }

    @Test
    void marksAWorkloadWithoutExpectedAnswers() {
        StepResult step = SampleRun.plain(SampleRun.key("w", 1, 1), 1, null);
        StepVerdict unchecked = new StepVerdict(null, Status.UNBUDGETED, true, false);
        RunVerdict outcome = judge(new SampleRun("d")
                .add(StepResult.measured(step.key(), 1, step.latency(), step.counts(), unchecked, step.detail())));

        assertThat(outcome.console()).contains("no budget (unchecked)", "1 step with unchecked answers");
    }

    @Test
    void incompleteResultsFail() {
        StepResult skipped = StepResult.unmeasured(
                SampleRun.key("w", 1, 4), new StepVerdict(null, Status.SKIPPED, true, true), List.of());

        assertFails(judge(new SampleRun("d").state(stopped(null))), 1, Reason.Kind.INCOMPLETE, "d is incomplete");
        assertFails(
                judge(new SampleRun("d").add(skipped)), 1, Reason.Kind.INCOMPLETE, "d is incomplete (1 step not run)");
        assertFails(
                judge(new SampleRun("d").state(stopped(new RunState.Failure("seed.sql:3: no such table", true)))),
                2,
                Reason.Kind.SETUP,
                "d is incomplete: seed.sql:3: no such table");
    }

    @Test
    void probesFailUnlessTheyOnlyWarn() {
        assertFails(
                judge(new SampleRun("d").add(new FailedProbe("rbac", "w", "refused", "got t", false))),
                1,
                Reason.Kind.CHECK,
                "d: probe refused of w failed: got t");

        RunVerdict warned = judge(new SampleRun("d").add(new FailedProbe("rbac", null, "refused", "got t", true)));
        assertThat(warned.exitCode()).isZero();
        assertThat(warned.console()).contains("probe refused of rbac failed: got t");
    }

    @Test
    void checksumMustBeTheExpectedOneInEveryRound() {
        assertFails(
                judge(new SampleRun("d").add(new Digest("rbac", 1, "aa", "aa")).add(new Digest("rbac", 2, "aa", "bb"))),
                1,
                Reason.Kind.CHECK,
                "d: checksum mismatch after rbac: expected aa, got bb");
    }

    @Test
    void checksumsMustAgreeAtEqualSizesOnly() {
        SampleRun d = new SampleRun("d").add(new Digest("rbac", 1, "aa", "aa"));
        SampleRun e = new SampleRun("e").in("first", 1).add(new Digest("rbac", 1, "bb", "bb"));

        assertFails(
                judge(d, e),
                1,
                Reason.Kind.ACROSS_VARIANTS,
                "the checksums after rbac differ at small: aa (d), bb (e)");
        assertThat(judge(d, e.variable("docs", "7")).reasons()).isEmpty();
    }

    @Test
    void slowerFailsOnlyWithCheckAndBeyondTheThreshold() {
        SampleRun old = new SampleRun("old").rounds("w", 1, 1, 1);
        SampleRun slow = new SampleRun("new").in("first", 1).rounds("w", 1.2, 1.2, 1.2);

        assertFails(
                judge(old, slow),
                1,
                Reason.Kind.ACROSS_VARIANTS,
                "new: w, 4 clients: slower than old, p50 +20.0% (+20.0% to +20.0%)");
        assertThat(Reports.judge(List.of(old.build(), slow.build()), List.of(), 0.25)
                        .exitCode())
                .isZero();
        assertThat(judge(old, slow.gate(new Gate(false, 0.05, null))).exitCode())
                .isZero();
    }

    @Test
    void publishedBaselineGivesRatiosAndAWarning() {
        RunVerdict outcome = Reports.judge(
                List.of(new SampleRun("d").rounds("rbac_check", 0.2, 0.2, 0.2).build()),
                ResultFiles.read(Path.of("src/test/resources/results/published.json")));

        assertThat(outcome.exitCode()).isZero();
        assertThat(outcome.console())
                .containsPattern("rbac_check +4 +no verdict +\\+100.0% +2.00 +2.00 +0.50 +1")
                .contains("the conditions differ in host", "harness (permbench 0.1.0 against pgbench)");
    }

    @Test
    void consoleKeepsToWhatIsRemarkable() {
        SampleRun run = new SampleRun("d");
        for (int i = 0; i < 5; i++) {
            run.add(SampleRun.detailed(SampleRun.key("w" + i, 1, i == 4 ? 60 : 4), 1, 9.0, "steal of " + i + "%"));
            run.add(new QueryPlan(
                    "w" + i, "rbac", "", "", List.of(), List.of("Inside f" + i + "(). Try this.", "No JIT.")));
        }

        assertThat(judge(run).console()).startsWith("""
                Where the time went
                  - w4 (60 clients): 20% of the time on CPU

                In the plans
                  - No JIT.
                  - w0: Inside f0(). The HTML report has 4 more such remarks.

                Steps to read with care
                  - The host disturbed 5 of 5 steps, first w0: steal of 0%

                """);
    }

    @Test
    void namesakesAreToldApart() {
        RunVerdict outcome = judge(
                new SampleRun("d").in("monday", 0).tag("before").rounds("w", 1),
                new SampleRun("d").in("friday", 0).tag("after").rounds("w", 1));

        assertThat(outcome.console()).contains("d after against d before, unpaired");
    }

    @Test
    void refusesToReportOnNothing() {
        assertThatThrownBy(RunVerdictTest::judge)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("no result");
    }

    private static RunState stopped(RunState.Failure failure) {
        return new RunState(false, failure, List.of(), null, 1);
    }

    private static RunVerdict judge(SampleRun... runs) {
        return Reports.judge(Stream.of(runs).map(SampleRun::build).toList(), List.of());
    }

    private static void assertFails(RunVerdict outcome, int exitCode, Reason.Kind kind, String message) {
        assertThat(outcome.reasons()).containsExactly(new Reason(kind, message));
        assertThat(outcome.exitCode()).isEqualTo(exitCode);
        assertThat(outcome.console()).contains("FAILED.", message);
    }
}
