package org.permbench.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;
import org.permbench.settings.Settings;

class JobManifestTest {
    private static final String URL = "postgres://me:hunter2@db.example/shop";

    @Test
    void theJobIsIndexedAndHoldsNoPassword() throws InterruptedException {
        JobManifest manifest = manifest(Map.of(
                "injector-namespace",
                "load",
                "injector-cpus",
                "500m",
                "injector-memory",
                "2Gi",
                "injector-image",
                "mine:1"));
        JsonNode job = manifest.job();

        assertThat(job.toString()).doesNotContain("hunter2");
        assertThat(Stream.of(
                                "/metadata/namespace",
                                "/spec/completionMode",
                                "/spec/completions",
                                "/spec/parallelism",
                                "/spec/backoffLimit")
                        .map(path -> job.at(path).asText()))
                .containsExactly("load", "Indexed", "3", "3", "0");
        assertThat(Stream.of(
                                "/image",
                                "/resources/requests/cpu",
                                "/resources/limits/memory",
                                "/env/1/valueFrom/secretKeyRef/name")
                        .map(path -> job.at("/spec/template/spec/containers/0" + path)
                                .asText()))
                .containsExactly("mine:1", "500m", "2048Mi", "run");
        assertThat(manifest.secret("42", "hunter2")
                        .at("/metadata/ownerReferences/0/uid")
                        .asText())
                .isEqualTo("42");
    }

    @ParameterizedTest
    @CsvSource({
        "pooler, transaction, admin-url",
        "log, true, log or progress",
        "calibrate, true, pgbench",
        "compare, slices, whole steps",
        "injector-namespace, --all, is no namespace",
        "injectors, -1, injectors"
    })
    void whatTheyCannotDoIsRefusedByName(String setting, String value, String message) {
        assertThatThrownBy(() -> manifest(Map.of(setting, value)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theyNeedAUrl() {
        assertThatThrownBy(() -> Settings.load(Map.of(), Map.of("injectors", "2")))
                .hasMessageContaining("Name it with url");
    }

    private static JobManifest manifest(Map<String, String> given) {
        return new JobManifest(
                Settings.load(Map.of("url", URL, "injectors", "3"), given)
                        .injectors()
                        .orElseThrow(),
                "run");
    }
}
