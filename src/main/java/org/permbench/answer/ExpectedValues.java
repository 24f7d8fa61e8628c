package org.permbench.answer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that one column of a reply should hold, a value for each row. */
public sealed interface ExpectedValues {
    /** How the column's cells, in which null is SQL's NULL, differ from these. Null if they are right. */
    @Nullable
    String difference(List<@Nullable String> cells, boolean ordered);

    /** For a message. */
    String shown();

    /**
     * Values joined by commas. Empty text is no rows. So is null, which is what {@code string_agg} makes of no rows; but null
     * is also what a query gives for one null value, and that matches too.
     */
    record Joined(@Nullable String text) implements ExpectedValues {
        boolean isEmpty() {
            return text == null || text.isEmpty();
        }

        @Override
        public @Nullable String difference(List<@Nullable String> cells, boolean ordered) {
            if (text == null || text.isEmpty()) {
                boolean right = cells.isEmpty() || (text == null && cells.size() == 1 && cells.get(0) == null);
                return right ? null : "expected no rows, got " + Contrast.shown(cells);
            }
            List<String> actual = new ArrayList<>(cells.size());
            for (String cell : cells) {
                actual.add(Objects.toString(cell, ""));
            }
            if (String.join(",", actual).equals(text) || (!ordered && Arrangement.exists(text, actual))) {
                return null;
            }
            return Contrast.of(Arrays.asList(text.split(",", -1)), cells, ordered);
        }

        @Override
        public String shown() {
            return text == null || text.isEmpty() ? "no rows" : Contrast.shown(Arrays.asList(text.split(",", -1)));
        }
    }

    /** A JSON array, which can say anything exactly: nulls, empty strings and commas. */
    record Json(String text) implements ExpectedValues {
        private static final ObjectMapper MAPPER = JsonMapper.builder()
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();

        @Override
        public @Nullable String difference(List<@Nullable String> cells, boolean ordered) {
            List<@Nullable String> expected = new ArrayList<>();
            try {
                JsonNode array = MAPPER.readTree(text);
                if (!array.isArray() || array.valueStream().anyMatch(JsonNode::isContainerNode)) {
                    return malformed();
                }
                array.forEach(item -> expected.add(
                        item.isNull()
                                ? null
                                : item.isBoolean()
                                        ? (item.asBoolean() ? "t" : "f")
                                        : item.isBigDecimal()
                                                ? item.decimalValue().toPlainString()
                                                : item.asText()));
            } catch (JsonProcessingException e) {
                return malformed();
            }
            boolean right =
                    ordered ? expected.equals(cells) : Contrast.sorted(expected).equals(Contrast.sorted(cells));
            return right ? null : Contrast.of(expected, cells, ordered);
        }

        @Override
        public String shown() {
            return Contrast.shortened(text);
        }

        private String malformed() {
            return "expect_json must be a JSON array of strings, numbers, booleans and nulls, and is " + shown();
        }
    }
}
