package org.permbench.gatling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gatling.javaapi.core.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.simulations.MixedTrafficSimulation;
import org.permbench.simulations.ReleaseSimulation;
import org.permbench.simulations.ShareSelectPageSimulation;
import org.permbench.simulations.SweepSimulation;
import org.permbench.simulations.WriteNestTeamSimulation;

/** Each simulation, under Gatling in a JVM of its own. */
class SimulationsTest {
    @TempDir
    Path folder;

    private record Ended(int exitCode, String console, Path out) {
        List<RunResult> results() {
            assertThat(out.resolve("index.html")).as(console).exists();
            return ResultFiles.read(out);
        }

        List<StepResult> steps() {
            return results().stream()
                    .flatMap(result -> result.workloads().stream())
                    .toList();
        }
    }

    @Test
    void aMissedBudgetFailsTheAssertionOfANamedSimulation() throws Exception {
        // The file also has a row for another design, as a file that serves them all does.
        Path budgets = Files.writeString(
                folder.resolve("limits.tsv"), "small\tshare_select_page\t0.001\nsmall\trow_select_page\t9\n");

        Ended run = gatling(
                ShareSelectPageSimulation.class, "budgets=" + budgets, "transactions=5", "warmup=0", "clients=1,8");

        assertThat(run.exitCode).as(run.console).isEqualTo(2);
        assertThat(run.console).containsPattern("verdict on share_select_page: .* : false");
        assertThat(run.steps())
                .extracting(
                        step -> step.key().name(),
                        step -> step.counts().transactions(),
                        step -> step.verdict().status())
                .containsExactly(
                        tuple("share_select_page", 5L, Status.OVER), tuple("share_select_page", 40L, Status.OVER));
    }

    @Test
    @Tag("slow")
    void aNamedSimulationRunsAnotherDesignsOwnScript() throws Exception {
        Ended run = gatling(
                WriteNestTeamSimulation.class,
                "design=d,plain",
                "var.docs=1000",
                "var.users=100",
                "transactions=5",
                "warmup=0",
                "check=false");

        assertThat(run.exitCode).as(run.console).isZero();
        assertThat(run.steps()).extracting(step -> step.key().phase()).containsExactly("nesting", "nesting");
        assertThat(run.steps())
                .extracting(step -> step.detail().statements().get(1).sql().contains("fga_write_tuple"))
                .containsExactly(true, false);
    }

    @Test
    void whatASimulationSaysInJavaTakesEffect() throws Exception {
        Ended run = gatling(InlineSimulation.class, "budget-clients=3");

        assertThat(run.exitCode).as(run.console).isEqualTo(2);
        assertThat(run.console)
                .containsPattern("verdict on tight: .* : false")
                .containsPattern("verdict on echo: .* : true");
        assertThat(run.steps())
                .filteredOn(step -> step.key().clients() > 1)
                .extracting(
                        step -> step.key().name(),
                        step -> step.verdict().status(),
                        step -> step.counts().transactions())
                .containsExactly(
                        tuple("tight", Status.OVER, 12L),
                        tuple("echo", Status.OK, 12L),
                        tuple("refused", Status.UNBUDGETED, 12L),
                        tuple("wrong", Status.WRONG, 0L),
                        tuple("greet", Status.UNBUDGETED, 6L));
    }

    @Test
    @Tag("slow")
    void aWrongAnswerFailsASimulationThatAssertsNothingOfIt() throws Exception {
        Ended run = gatling(InlineSimulation.class, "only=wrong");

        assertThat(run.exitCode).as(run.console).isEqualTo(1);
        assertThat(run.console).contains("expected 2, got 1").doesNotContain(": false");
    }

    @Test
    @Tag("slow")
    void aJourneyRunsOnEveryVariant() throws Exception {
        Ended run = gatling(
                MixedTrafficSimulation.class,
                "journey.users=10",
                "journey.ramp=1",
                "protocol=simple,prepared",
                "warmup=0");

        assertThat(run.exitCode).as(run.console).isZero();
        assertThat(run.results()).hasSize(2).allSatisfy(result -> {
            assertThat(result.workloads().stream()
                            .mapToLong(step -> step.counts().transactions())
                            .sum())
                    .isEqualTo(60);
            assertThat(result.workloads())
                    .allMatch(step ->
                            step.verdict().budgetMs() != null && step.verdict().checked());
            assertThat(result.inspections().plans()).isNotEmpty();
        });
    }

    @Test
    @Tag("slow")
    void aTestbedOfTheFirstReleaseRunsAndLeavesAResult() throws Exception {
        Ended run = gatling(
                TestbedSimulation.class,
                "suite=src/test/resources/released/0.1.0/examples/library/suite",
                "transactions=100",
                "warmup=0");

        assertThat(run.exitCode).as(run.console).isZero();
        assertThat(run.console).containsPattern("request count[ |]+350[ |]+350");
        assertThat(run.steps())
                .extracting(
                        step -> step.key().mix(),
                        step -> step.key().clients(),
                        step -> step.counts().transactions())
                .containsExactly(tuple("journey", 4, 150L), tuple(null, 2, 200L));
    }

    @Test
    @Tag("slow")
    void theSweepAndTheReleaseRunWithTheirDefaults() throws Exception {
        Ended sweep = gatling(SweepSimulation.class, "only=rbac_check", "transactions=1", "warmup=0", "check=false");
        Ended release = gatling(
                ReleaseSimulation.class,
                "scale=small",
                "only=rbac_check",
                "transactions=1",
                "warmup=0",
                "check=false",
                "tag=release");

        assertThat(sweep.steps())
                .extracting(step -> step.counts().transactions())
                .containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L);
        assertThat(release.results())
                .singleElement()
                .matches(result -> result.state().complete());
    }

    @Test
    void aDryRunOfASimulationStartsNothing() throws Exception {
        Ended run = gatling(ReleaseSimulation.class, "dry-run=true", "only=rbac_check", "clients=1,8");

        assertThat(run.exitCode).as(run.console).isZero();
        assertThat(run.console).contains("Plan: 5 variants, 1 round, 10 steps", "medium-wide");
        assertThat(run.out).doesNotExist();
    }

    private Ended gatling(Class<? extends Simulation> simulation, String... settings)
            throws IOException, InterruptedException {
        Path own = Files.createTempDirectory(folder, "run");
        List<String> command = new ArrayList<>(List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "-Dout=" + own.resolve("out")));
        Stream.of(settings).forEach(setting -> command.add("-D" + setting));
        command.addAll(List.of("io.gatling.app.Gatling", "-s", simulation.getName(), "-rf", own.toString()));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(own.resolve("log").toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("Gatling ended").isTrue();
        } finally {
            process.destroy();
        }
        return new Ended(process.exitValue(), Files.readString(own.resolve("log")), own.resolve("out"));
    }
}
