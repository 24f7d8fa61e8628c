package org.permbench.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.report.Reports;

/** Files that real runs wrote, one for each format version, and one with the fields that release 0.2.0 added. They are never edited, and must always open whole. */
class ReleasedFormatsTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/results/format-1.json");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"format-1.json", "format-1-slices.json"})
    void format1LosesNoField(String name) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Path file = FORMAT_1.resolveSibling(name);
        Path rewritten = ResultFiles.write(folder, ResultFiles.read(file).get(0));

        assertWithin("", json.readTree(file.toFile()), json.readTree(rewritten.toFile()));
    }

    @Test
    void format1StillGivesItsReport() {
        List<RunResult> results = ResultFiles.read(FORMAT_1);

        assertThat(results.get(0).workloads())
                .hasSize(23)
                .allSatisfy(
                        step -> assertThat(step.latency().decode().orElseThrow().getTotalCount())
                                .isEqualTo(step.counts().transactions()));
        assertThat(Reports.write(folder, results, List.of()).exitCode()).isZero();
        assertThat(folder.resolve("summary.md")).content().contains("rbac_check", "0.349", "8d25a1e0");
    }

    /** A later release may add fields. */
    private static void assertWithin(String path, JsonNode stored, JsonNode now) {
        if (stored.isObject()) {
            stored.properties()
                    .forEach(field ->
                            assertWithin(path + "/" + field.getKey(), field.getValue(), now.path(field.getKey())));
        } else if (stored.isArray()) {
            assertThat(now.size()).as(path).isEqualTo(stored.size());
            for (int i = 0; i < stored.size(); i++) {
                assertWithin(path + "/" + i, stored.get(i), now.get(i));
            }
        } else {
            assertThat(now).as(path).isEqualTo(stored);
        }
    }
}
