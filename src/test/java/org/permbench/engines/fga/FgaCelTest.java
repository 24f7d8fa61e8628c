package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.fga.FgaStore.assertRaises;

import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.engines.fga.FgaStore.Options;

/** The expressions that conditions may have, and the values that their parameters take. */
class FgaCelTest extends FgaFixture {
    private static final String MODEL = """
            {"schema_version": "1.1", "conditions": {"c": %s}, "type_definitions": [
              {"type": "user"},
              {"type": "doc", "relations": {"viewer": {"this": {}}}, "metadata": {"relations": {
                "viewer": {"directly_related_user_types": [{"type": "user", "condition": "c"}]}}}}]}""";

    /** The outcome is true, false, "fails" at evaluation, or else a part of the message that refuses the model. */
    @ParameterizedTest
    @CsvFileSource(resources = "expressions.txt", delimiterString = " => ", quoteCharacter = '\0')
    void expressionsHaveTheirOutcomes(String expression, String outcome) throws SQLException {
        if (List.of("true", "false", "fails").contains(outcome)) {
            define(expression, Map.of());
            assertOutcome("{}", outcome);
        } else {
            assertThat(assertRaises(2056, () -> define(expression, Map.of()))).contains("condition 'c'", outcome);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            bool;           true;                        x;                                          true
            bool;           "true";                      x;                                          fails
            int;            "9223372036854775807";       x - 1 == 9223372036854775806;               true
            int;            1.5;                         x > 0;                                      fails
            uint;           -1;                          x > 0u;                                     fails
            uint;           7;                           x / 2u == 3u;                               true
            double;         1;                           x / 4.0 == 0.25;                            true
            string;         1;                           x == '1';                                   fails
            duration;       "1h30m";                     x.getMinutes() == 90;                       true
            duration;       "1d";                        x > duration('0');                          fails
            timestamp;      "2024-03-01T00:00:00+23:59"; x == timestamp('2024-02-29T00:01:00Z');     true
            timestamp;      "now";                       x > timestamp(0);                           fails
            ipaddress;      "2001:db8::1";               x.in_cidr('2001:db8::/32');                 true
            ipaddress;      "fe80::1%eth0";              x.in_cidr('fe80::/10');                     fails
            list string;    ["a", "b"];                  'b' in x && x[0] == 'a';                    true
            list int;       [1, "b"];                    size(x) == 2;                               fails
            map timestamp;  {"a": "2000-01-01T00:00:00Z"}; x.a.getFullYear() == 2000 && !has(x.b);   true
            any;            {"int": [1, null]};          x.int[0] + 1.0 == 2.0 && x.int[1] == null;  true
            any;            1;                           x == 1 && x < 2;                            true
            any;            1;                           x + 1 == 2;                                 fails
            any;            "a";                         x == 1;                                     false
            """)
    void parametersTakeValuesOfTheirType(String type, String value, String expression, String outcome)
            throws SQLException {
        define(expression, Map.of("x", type(type)));
        assertOutcome("{\"x\": " + value + "}", outcome);
    }

    @Test
    void macrosStopAtAHundredSteps() throws SQLException {
        define("x.all(a, x.all(b, a == b))", Map.of("x", type("list int")));
        assertOutcome(Map.of("x", Collections.nCopies(10, 1)), "true");
        assertOutcome(Map.of("x", Collections.nCopies(11, 1)), "fails");
    }

    @Test
    void definitionsHaveLimits() {
        Map<String, Object> many = new HashMap<>();
        for (int i = 0; i < 26; i++) {
            many.put("p" + i, type("int"));
        }
        assertRaises(2000, () -> define("true", many));
        assertRaises(2000, () -> define("true" + " ".repeat(509), Map.of()));
        assertRaises(2000, () -> define("true", Map.of("p".repeat(51), type("int"))));
        assertThat(assertRaises(2056, () -> define("true", Map.of("x", type("bytes")))))
                .contains("TYPE_NAME_BYTES");
    }

    private void assertOutcome(Object context, String outcome) throws SQLException {
        Options options = new Options(FgaStore.keys("user:anne viewer doc:1 c"), null, context);
        if (outcome.equals("fails")) {
            assertRaises(2000, () -> store.check("user:anne", "viewer", "doc:1", options));
        } else {
            assertThat(store.check("user:anne", "viewer", "doc:1", options)).hasToString(outcome);
        }
    }

    private void define(String expression, Map<String, Object> parameters) throws SQLException {
        store.jsonModel(MODEL.formatted(
                FgaStore.json(Map.of("name", "c", "expression", expression, "parameters", parameters))));
    }

    private static Object type(String words) {
        String[] parts = words.split(" ", 2);
        String name = "TYPE_NAME_" + parts[0].toUpperCase(Locale.ROOT);
        return Map.of("type_name", name, "generic_types", parts.length == 1 ? List.of() : List.of(type(parts[1])));
    }
}
