package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.result.RunResult;
import org.permbench.result.SeedResult;
import org.permbench.result.StepResult;

/** The bundled suites, end to end, against the figures that pg_permissions publishes. */
class DesignsTest {
    @TempDir
    Path folder;

    @Test
    void theDefaultDesignIsRight() {
        everyAnswerIsRightAndTheChecksumsAreThePublishedOnes("d", 23);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"a, 14", "b, 14", "c, 14", "e, 15", "plain, 14"})
    void everyAnswerIsRightAndTheChecksumsAreThePublishedOnes(String design, int workloads) {
        TestRun run = TestRun.of(folder, "design=" + design);

        assertThat(run.exitCode()).as(run.console()).isZero();
        RunResult result = run.results().get(0);
        assertThat(result.heading().runId()).isEqualTo("pg18-local-" + design + "-small-default");
        assertThat(result.inspections().failedProbes()).isEmpty();
        assertThat(result.workloads()).hasSize(workloads).allSatisfy(step -> {
            assertThat(step.counts().transactions()).isEqualTo(20);
            assertThat(step.verdict().checked()).as(step.key().name()).isTrue();
        });
        assertThat(result.checksums())
                .containsEntry("rbac", "8d25a1e0")
                .containsEntry("sharing", "577076ec")
                .containsEntry("parents_proj", "ca5b4e06")
                .containsEntry("parents", "ca5b4e06");
        if (design.equals("d")) {
            assertThat(result.seeds().stream().map(DesignsTest::tuples))
                    .containsExactly(0L, 4297L, 4497L, 14497L, 14498L, 16796L, 18796L);
        }
    }

    @Tag("slow")
    @Test
    void anOddSizeInEveryShapeHasRightAnswersAndNoBudget() {
        TestRun run = TestRun.of(
                folder,
                "shape=deep,wide",
                "var.docs=997",
                "var.users=61",
                "var.orgs=3",
                "var.teams=17",
                "transactions=8",
                "check=true");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps()).hasSize(46).allMatch(step -> step.verdict().budgetMs() == null);
    }

    @Tag("slow")
    @Test
    void boundValuesGiveTheSameAnswers() {
        TestRun run = TestRun.of(
                folder, "protocol=prepared,pipeline", "var.docs=1000", "var.users=100", "clients=2", "only=_");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results())
                .extracting(result -> result.heading().runId())
                .containsExactly("pg18-local-d-small-default-prepared", "pg18-local-d-small-default-pipeline");
    }

    @Tag("slow")
    @Test
    void inTheMixEveryRevokeTakesEffectAndTheReadsHold() {
        TestRun run = TestRun.of(folder, "only=mixed_traffic", "clients=4", "transactions=250");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps())
                .hasSize(5)
                .allMatch(step -> "mixed_traffic".equals(step.key().mix()));
        assertThat(run.steps().stream()
                        .mapToLong(step -> step.counts().transactions())
                        .sum())
                .isEqualTo(1000);
        assertThat(run.step("share_and_revoke").counts().transactions()).isBetween(25L, 80L);
        assertThat(run.step("rbac_check").counts().transactions()).isBetween(240L, 360L);
    }

    @Test
    void theCatalogStudyTimesGrantAndRevokeApart() {
        TestRun run = TestRun.of(folder, "design=catalog", "var.tables=300", "shape=clean,bloated");

        assertThat(run.exitCode()).as(run.console()).isZero();
        for (RunResult result : run.results()) {
            List<StepResult> steps = result.workloads();
            assertThat(steps)
                    .hasSize(2)
                    .allMatch(step -> step.verdict().checked() && step.latency().minMs() != null);
            assertThat(steps.get(0).counts().transactions())
                    .isPositive()
                    .isEqualTo(steps.get(1).counts().transactions());
        }
        assertThat(pages(run.results().get(1)))
                .isGreaterThan(pages(run.results().get(0)));
    }

    private static long pages(RunResult result) {
        return result.seeds().get(result.seeds().size() - 1).factsAfterSeed().entrySet().stream()
                .filter(fact -> fact.getKey().contains("relpages"))
                .mapToLong(fact -> Long.parseLong(fact.getValue()))
                .findFirst()
                .orElseThrow();
    }

    private static long tuples(SeedResult seed) {
        return seed.tables().stream()
                .filter(table -> table.name().matches(".*fga_tuples?"))
                .mapToLong(SeedResult.TableSize::rows)
                .sum();
    }
}
