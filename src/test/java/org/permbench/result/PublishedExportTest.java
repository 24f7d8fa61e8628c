package org.permbench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishedExportTest {
    @TempDir
    Path folder;

    @Test
    void aReleasedResultIsPublishedWithExactlyThePublishedFields() throws IOException {
        RunResult whole = ResultFiles.read(Path.of("reports/baselines/pg18-local-d-small-default.json"))
                .get(0);

        Path file = PublishedExport.write(folder, List.of(whole)).get(0);

        JsonNode json = new ObjectMapper().readTree(file.toFile());
        assertThat(file).hasFileName("pg18-local-d-small-default-permbench.json");
        assertThat(json.fieldNames())
                .toIterable()
                .containsExactly(
                        "run_id",
                        "tag",
                        "date",
                        "environment",
                        "host",
                        "pg_version",
                        "design",
                        "scale",
                        "shape",
                        "clients",
                        "duration_s",
                        "workloads",
                        "seeds",
                        "checksums");
        assertThat(json.at("/workloads/0").fieldNames())
                .toIterable()
                .containsExactly("name", "p50_ms", "p95_ms", "tps", "budget_ms");
        assertThat(json.at("/seeds/0").fieldNames()).toIterable().containsExactly("phase", "seconds", "size_mb");
        RunResult read = ResultFiles.read(file).get(0);
        assertThat(read.workloads())
                .extracting(step -> step.latency().p95Ms())
                .containsExactlyElementsOf(whole.workloads().stream()
                        .map(step -> step.latency().p95Ms())
                        .toList());
        assertThat(read.checksums()).isEqualTo(whole.checksums());
    }

    @Test
    void roundsGiveOneFigure() {
        Path file = PublishedExport.write(
                        folder, List.of(new SampleRun("d").rounds("w", 9, 1, 2).build()))
                .get(0);

        assertThat(ResultFiles.read(file).get(0).workloads())
                .singleElement()
                .extracting(step -> step.latency().p50Ms())
                .isEqualTo(2.0);
    }

    @Test
    void aPartOfTheBenchmarkIsRefusedAndNothingIsWritten() throws IOException {
        Path whole = Path.of("reports/baselines/pg18-local-d-small-default.json");
        Path part = Files.writeString(
                folder.resolve("part.json"),
                Files.readString(whole).replace("\"settings\" : {", "\"settings\" : { \"only\" : \"rbac\","));

        assertThatThrownBy(() -> PublishedExport.write(folder.resolve("site"), ResultFiles.read(List.of(whole, part))))
                .hasMessageContaining("only some of the workloads");
        assertThat(folder.resolve("site")).doesNotExist();
    }
}
