package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.permbench.engines.fga.FgaStore.Options;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** OpenFGA's own tests of check, list objects and list users. */
class FgaConformanceTest extends FgaFixture {
    private static final List<String> KINDS =
            List.of("checkAssertions", "listObjectsAssertions", "listUsersAssertions");

    @Test
    void theDataHasEveryAssertion() throws IOException {
        int count = 0;
        for (JsonNode test : tests()) {
            for (JsonNode stage : test.get("stages")) {
                count += KINDS.stream().mapToInt(k -> stage.path(k).size()).sum();
            }
        }
        assertThat(count).isEqualTo(1216);
    }

    @TestFactory
    Stream<DynamicTest> assertionsHoldWithStoredAndWithContextualTuples() throws IOException {
        return tests().stream().map(test -> dynamicTest(test.get("name").asText(), () -> run(test)));
    }

    private void run(JsonNode test) throws Exception {
        store.clear();
        JsonNode stages = test.get("stages");
        for (JsonNode stage : stages) {
            store.model(stage.get("model").asText());
            List<JsonNode> tuples = items(stage.path("tuples"));
            if (stages.size() == 1) {
                verify(test.get("name") + " (contextual)", stage, tuples);
            }
            store.writeAll(tuples);
            verify(test.get("name") + " (stored)", stage, List.of());
        }
    }

    private void verify(String name, JsonNode stage, List<JsonNode> unstored) throws SQLException {
        for (String kind : KINDS) {
            for (JsonNode assertion : stage.path(kind)) {
                List<JsonNode> contextual = items(assertion.path("contextualTuples"));
                contextual.addAll(unstored);
                Options options = new Options(contextual, null, assertion.get("context"));
                if (assertion.has("errorCode")) {
                    FgaStore.assertRaises(assertion.get("errorCode").asInt(), () -> answer(assertion, options));
                } else {
                    assertThat(answer(assertion, options))
                            .as("%s: %s", name, assertion)
                            .containsExactlyInAnyOrderElementsOf(expected(assertion));
                }
            }
        }
    }

    private static List<String> expected(JsonNode assertion) {
        JsonNode expectation = assertion.path("expectation");
        return assertion.has("tuple")
                ? List.of(String.valueOf(expectation.asBoolean()))
                : items(expectation).stream().map(JsonNode::asText).toList();
    }

    private List<String> answer(JsonNode assertion, Options options) throws SQLException {
        JsonNode request = assertion.get(assertion.has("tuple") ? "tuple" : "request");
        String user = request.path("user").asText();
        String relation = request.get("relation").asText();
        String object = request.path("object").asText();
        if (assertion.has("tuple")) {
            return List.of(String.valueOf(store.check(user, relation, object, options)));
        }
        return request.has("filters")
                ? store.listUsers(object, relation, request.at("/filters/0").asText(), options)
                : store.listObjects(user, request.get("type").asText(), relation, options);
    }

    private static List<JsonNode> items(JsonNode array) {
        List<JsonNode> items = new ArrayList<>();
        array.forEach(items::add);
        return items;
    }

    private static List<JsonNode> tests() throws IOException {
        String folder = System.getProperty("conformance.dir", "");
        assumeTrue(
                !folder.isBlank(),
                "Set -Dconformance.dir to a folder whose openfga/ holds the YAML files of assets/tests in"
                        + " github.com/openfga/openfga at commit da9354f7e6704cef47e620ffa2e08212c08d5ad3");
        List<JsonNode> tests = new ArrayList<>();
        for (String file : List.of("consolidated_1_1_tests.yaml", "abac_tests.yaml")) {
            Object data = new Yaml(new ExactScalars()).load(Files.readString(Path.of(folder, "openfga", file)));
            tests.addAll(items(new ObjectMapper().valueToTree(data).get("tests")));
        }
        return tests;
    }

    /** Keeps timestamps as text, and numbers that no double can hold as numbers. */
    private static final class ExactScalars extends SafeConstructor {
        ExactScalars() {
            super(new LoaderOptions());
            yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
            yamlConstructors.put(Tag.FLOAT, new ConstructYamlFloat() {
                @Override
                public Object construct(Node node) {
                    return new BigDecimal(((ScalarNode) node).getValue());
                }
            });
        }
    }
}
