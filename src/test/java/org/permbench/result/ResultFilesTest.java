package org.permbench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;

class ResultFilesTest {
    private static final RunResult RESULT = new SampleRun("d")
            .tag("nightly")
            .add(SampleRun.detailed(SampleRun.key("rbac_check", 1, 4), 0.2, 1.0))
            .add(SampleRun.detailed(new StepKey("page", "rbac", "mixed", 1, 4, 500.0, true), 2, null, "CPU steal"))
            .add(StepResult.unmeasured(
                    SampleRun.key("late", 1, 4),
                    new StepVerdict(null, Status.SKIPPED, true, true),
                    List.of(new Problem("never reached", 1))))
            .add(new SeedResult(
                    "rbac",
                    1,
                    1.23456,
                    2.5,
                    List.of(new SeedResult.TableSize("t", 8192, 3)),
                    Map.of("a", "1"),
                    Map.of()))
            .add(new Digest("rbac", 1, "8d25a1e0ffff", "8d25a1e0ffff"))
            .add(new FailedProbe("rbac", null, "stranger", "saw a row", true))
            .add(new QueryPlan("page", "rbac", "select 1", "Result", List.of("JIT"), List.of()))
            .state(new RunState(false, new RunState.Failure("stopped", true), List.of("noisy"), null, 0.5))
            .build();

    @TempDir
    Path dir;

    @Test
    void readsWhatItWrote() throws IOException {
        ResultFiles.write(dir, new SampleRun("d").build());
        Path file = ResultFiles.write(dir, RESULT);

        assertThat(ResultFiles.read(dir)).containsExactly(RESULT);
        assertThat(dir.toFile().list()).containsExactly("pg18-local-d-small-default.json");
        assertThat(ResultFiles.read(file).get(0).workloads().get(0).latency().decode())
                .hasValueSatisfying(nanos -> assertThat(nanos.getTotalCount()).isEqualTo(20_000));
    }

    @Test
    void keepsThePublishedNamesInTheirPlaces() throws IOException {
        JsonNode json =
                new ObjectMapper().readTree(ResultFiles.write(dir, RESULT).toFile());

        assertThat(json.fieldNames())
                .toIterable()
                .contains(("format run_id tag date environment host pg_version design scale shape clients duration_s"
                                + " workloads seeds checksums report complete conditions")
                        .split(" "));
        assertThat(json.at("/workloads/0").fieldNames())
                .toIterable()
                .contains(("name p50_ms p95_ms tps budget_ms clients rate round p99_ms transactions errors wrong"
                                + " status histogram")
                        .split(" "));
        assertThat(json.at("/seeds/0").fieldNames()).toIterable().contains("phase", "seconds", "size_mb", "round");
        assertThat(json.at("/checksums/rbac").asText()).isEqualTo("8d25a1e0");
        assertThat(json.at("/workloads/0/status").asText()).isEqualTo("ok");
        assertThat(json.at("/workloads/2/p50_ms").isNull()).isTrue();
        assertThat(json.at("/seeds/0/seconds").asText()).isEqualTo("1.235");
    }

    @Test
    void readsAFolderInTheOrderOfItsVariants() {
        ResultFiles.write(dir, new SampleRun("old").in("x", 0).build());
        ResultFiles.write(dir, new SampleRun("new").in("x", 1).build());

        assertThat(ResultFiles.read(dir))
                .map(result -> result.variant().label())
                .containsExactly("old", "new");
    }

    @Test
    void readsThePublishedFormat() {
        RunResult result = ResultFiles.read(Path.of("src/test/resources/results/published.json"))
                .get(0);

        assertThat(result.workloads()).map(step -> step.verdict().status()).containsExactly(Status.OK, Status.SKIPPED);
        assertThat(result.workloads().get(0).tps()).isEqualTo(40_000);
        assertThat(result.checksums()).isEqualTo(Map.of("rbac", "8d25a1e0"));
    }

    @Test
    void namesAFileThatIsCutAnywhere() throws IOException {
        Path file = ResultFiles.write(dir, RESULT);
        String whole = Files.readString(file);
        for (int length = 1; length < whole.length() - 2; length += 97) {
            Files.writeString(file, whole.substring(0, length));
            assertRefused(file, "truncated");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "format" : 1          | "format" : 2            | format 2, and this permbench reads up to 1
                    "format" : 1          | "format" : "x"          | format is "x"
                    "run_id"              | "id"                    | not a result file
                    "name" : "page"       | "nom" : "page"          | workloads[1].name is missing
                    "status" : "ok"       | "status" : "fine"       | workloads[0].status
                    "timeline"            | "line"                  | workloads[0]
                    "histogram" : "HIST   | "histogram" : "AAAA     | workloads[0].histogram cannot be decoded
                    "fsync" : "off"       | "fsync" : null          | conditions.server_settings.fsync is missing
                    """)
    void saysWhatIsWrongWithAFile(String good, String bad, String message) throws IOException {
        Path file = ResultFiles.write(dir, RESULT);
        Files.writeString(file, Files.readString(file).replace(good, bad));

        assertRefused(file, message);
    }

    @Test
    void refusesWhatHoldsNoResult() throws IOException {
        assertRefused(dir, "holds no result file");
        assertRefused(dir.resolve("absent.json"), "no such file");
        assertRefused(Files.writeString(dir.resolve("empty.json"), ""), "is empty");
        assertRefused(Files.writeString(dir.resolve("list.json"), "[1]"), "not a result file");
    }

    @Test
    void leavesNoDraftWhenItCannotWrite() throws IOException {
        Files.createDirectories(dir.resolve(RESULT.heading().runId() + ".json/taken"));

        assertThatThrownBy(() -> ResultFiles.write(dir, RESULT))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("cannot write " + dir);
        assertThat(dir.toFile().list()).hasSize(1);
    }

    private static void assertRefused(Path path, String message) {
        assertThatThrownBy(() -> ResultFiles.read(path))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(path.toString())
                .hasMessageContaining(message);
    }
}
