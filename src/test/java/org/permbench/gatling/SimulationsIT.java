package org.permbench.gatling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.testing.MavenCommand;

/** The simulations as users start them: with {@code mvn gatling:test}. */
class SimulationsIT {
    @TempDir
    Path folder;

    private record Build(int exitCode, String output) {}

    @Test
    void aRunLeavesItsResultsAndBothReportsAndSaysWhere() throws Exception {
        Path out = folder.resolve("my results");
        Build build = maven(
                "RbacCheckSimulation",
                "-Dtransactions=200",
                "-Dwarmup=0",
                "-Dclients=2",
                "-Dcheck=false",
                "-Dout=" + out);

        assertThat(build.exitCode).as(build.output).isZero();
        RunResult result = ResultFiles.read(out).get(0);
        assertThat(result.state().complete()).isTrue();
        assertThat(result.state().gatlingReport()).isEqualTo("gatling/index.html");
        assertThat(result.workloads())
                .singleElement()
                .satisfies(step -> assertThat(step.counts().transactions()).isEqualTo(400));
        assertThat(build.output)
                .contains("8d25a1e0", "summary.md", "gatling/index.html")
                .doesNotContain("Global Information", "please open", "java.util.prefs");
        assertThat(out.resolve("gatling/index.html")).content().contains("rbac_check");
    }

    @Test
    void gatlingsAssertionsAgreeWithFractionalBudgets() throws Exception {
        Files.writeString(
                folder.resolve("suite.conf"),
                "phases = [{ name = p, workloads = [{ name = tight, script = nap.sql }, { name = roomy, script = nap.sql }] }]");
        Files.writeString(folder.resolve("nap.sql"), "\\sleep 1600 us\nselect 1;");
        Path budgets =
                Files.writeString(folder.resolve("limits.tsv"), "default\ttight\t1.5\ndefault\troomy\t59999.5\n");
        Build build = maven(
                "BenchmarkSimulation",
                "-Dsuite=" + folder,
                "-Dbudgets=" + budgets,
                "-Dtransactions=20",
                "-Dwarmup=0",
                "-Dout=" + folder.resolve("out"));

        assertThat(build.exitCode).isNotZero();
        assertThat(build.output)
                .containsPattern("verdict on tight: p95 within 1.5 ms: .* false")
                .containsPattern("verdict on roomy: p95 within 59999.5 ms: .* true");
    }

    @Test
    void badUsageIsOneLineBeforeAnyServerStarts() throws Exception {
        Build build = maven("BenchmarkSimulation", "-Dscale=huge", "-Dout=" + folder.resolve("out"));

        assertThat(build.exitCode).isNotZero();
        assertThat(build.output).containsOnlyOnce("unknown scale \"huge\"").doesNotContain("\tat ", "PostgreSQL 18");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    private Build maven(String simulation, String... settings) throws IOException, InterruptedException {
        List<String> start =
                List.of("gatling:test", "-Dgatling.simulationClass=org.permbench.simulations." + simulation);
        Path log = folder.resolve("maven.log");
        ProcessBuilder builder = new ProcessBuilder(MavenCommand.in(
                MavenCommand.repository(),
                Stream.concat(start.stream(), Stream.of(settings)).toArray(String[]::new)));
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("Maven ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Build(process.exitValue(), Files.readString(log));
    }
}
