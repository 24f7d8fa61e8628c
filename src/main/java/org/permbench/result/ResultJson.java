package org.permbench.result;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;

/** The JSON form of a result. Fields that it does not know are ignored, so that format 1 can gain some. */
final class ResultJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.USE_GETTERS_AS_SETTERS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build();

    private ResultJson() {}

    static String format(RunResult result) {
        try {
            return MAPPER.writeValueAsString(result) + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    static RunResult parse(InputStream in, String source) throws IOException {
        JsonNode root = tree(in, source);
        JsonNode format = root.path("format");
        if (format.isIntegralNumber() && format.asDouble() > RunResult.FORMAT) {
            throw new SetupException(source + " is in result format " + format + ", and this permbench reads up to "
                    + RunResult.FORMAT + ". Use a newer permbench.");
        }
        if (!root.path("run_id").isTextual() || !root.path("workloads").isArray()) {
            throw new SetupException(source + " is not a result file: it has no run_id or no workloads.");
        }
        try {
            if (!format.isMissingNode() && format.intValue() != RunResult.FORMAT) {
                throw new IllegalArgumentException("format is " + format);
            }
            RunResult result =
                    format.isMissingNode() ? PublishedFormat.read(root) : MAPPER.treeToValue(root, RunResult.class);
            ResultValidator.require(result);
            return result;
        } catch (JsonMappingException e) {
            throw new SetupException(source + " is damaged: " + describe(e) + ".", e);
        } catch (IllegalArgumentException e) {
            throw new SetupException(source + " is damaged: " + e.getMessage() + ".", e);
        }
    }

    private static JsonNode tree(InputStream in, String source) throws IOException {
        try {
            JsonNode root = MAPPER.readTree(in);
            if (root.isMissingNode()) {
                throw new SetupException(source + " is empty. Copy it again, or repeat the run.");
            }
            return root;
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw SetupException.at(
                    source, line, "this result file is truncated, or is not JSON. Copy it again, or repeat the run.");
        }
    }

    private static String describe(JsonMappingException e) {
        String path = e.getPath().stream()
                .map(part -> part.getFieldName() == null ? "[" + part.getIndex() + "]" : "." + part.getFieldName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        if (e instanceof ValueInstantiationException) {
            return (path.isEmpty() ? "it" : path) + " lacks a field";
        }
        return (path.isEmpty() ? "a field" : path) + " is missing or has the wrong kind of value";
    }
}
