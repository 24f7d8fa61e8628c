package org.permbench.access;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.Resources;

/** The survey's SQL files, of which some have gaps such as {@code {relation}}. */
final class SurveySql {
    private static final Pattern GAP = Pattern.compile("\\{(\\w+)}");
    private static final Map<String, String> FILES = new ConcurrentHashMap<>();

    private SurveySql() {}

    static String text(String name) {
        return FILES.computeIfAbsent(name, key -> Resources.text(SurveySql.class, key + ".sql"));
    }

    /** The values are SQL, and are not searched for gaps themselves. */
    static String fill(String name, Map<String, String> values) {
        return GAP.matcher(text(name))
                .replaceAll(
                        gap -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(gap.group(1)), gap.group())));
    }
}
