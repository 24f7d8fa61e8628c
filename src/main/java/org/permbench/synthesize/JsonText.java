package org.permbench.synthesize;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.permbench.script.SqlText;

/** Writes SQL that builds a JSON object. */
final class JsonText {
    /** A function takes at most 100 arguments. */
    private static final int MOST_MEMBERS = 50;

    private JsonText() {}

    /** Each value goes where its path of keys leads. */
    static String object(Map<List<String>, String> values) {
        Map<String, Map<List<String>, String>> members = new LinkedHashMap<>();
        values.forEach((path, value) -> members.computeIfAbsent(path.get(0), key -> new LinkedHashMap<>())
                .put(path.subList(1, path.size()), value));
        return members.entrySet().stream()
                .limit(MOST_MEMBERS)
                .map(member -> SqlText.literal(member.getKey()) + ", " + value(member.getValue()))
                .collect(Collectors.joining(", ", "jsonb_build_object(", ")"));
    }

    private static String value(Map<List<String>, String> values) {
        String own = values.remove(List.<String>of());
        return own != null && values.isEmpty() ? own : object(values);
    }
}
