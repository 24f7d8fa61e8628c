package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.permbench.engines.cedar.CedarStore.JSON;
import static org.permbench.engines.cedar.CedarStore.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The hand-written tests of cedar-policy/cedar-integration-tests. */
class CedarConformanceTest extends CedarFixture {
    @Test
    void everyRequestGetsItsDecisionReasonsAndErrors() throws Exception {
        Path root = Path.of(System.getProperty("conformance.dir", ""), "cedar");
        assumeTrue(
                Files.isDirectory(root.resolve("tests")),
                "Set -Dconformance.dir to a folder whose cedar/ holds tests/ and sample-data/ of"
                        + " github.com/cedar-policy/cedar-integration-tests, tag v4.10.0");
        int requests = 0;
        try (Stream<Path> files = Files.walk(root.resolve("tests"))) {
            for (Path file : files.filter(f -> f.toString().endsWith(".json")).toList()) {
                JsonNode test = JSON.readTree(file.toFile());
                load(root, test);
                for (JsonNode request : test.get("requests")) {
                    verify(file, request);
                    requests++;
                }
            }
        }
        assertThat(requests).isGreaterThanOrEqualTo(74);
    }

    private void verify(Path file, JsonNode request) throws Exception {
        CedarStore.Decision decision = store.decide(
                text(request.get("principal")),
                text(request.get("action")),
                text(request.get("resource")),
                request.get("context"),
                null);
        assertThat(List.<JsonNode>of(
                        JSON.valueToTree(decision.allowed() ? "allow" : "deny"),
                        JSON.valueToTree(decision.reasons()),
                        JSON.valueToTree(decision.failing())))
                .as("%s: %s", file, request.get("description"))
                .containsExactly(request.get("decision"), request.get("reason"), request.get("errors"));
    }

    private void load(Path root, JsonNode test) throws Exception {
        store.clear();
        String[] policies = Files.readString(root.resolve(test.get("policies").asText()))
                .replaceAll("(?m)^\\s*//.*$", "")
                .strip()
                .split("(?m)(?<=;)$");
        for (int i = 0; i < policies.length; i++) {
            store.policy("policy" + i, policies[i]);
        }
        store.schema(Files.readString(root.resolve(test.get("schema").asText())));
        store.putJson(JSON.readTree(root.resolve(test.get("entities").asText()).toFile()));
    }
}
