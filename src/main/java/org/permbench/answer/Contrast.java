package org.permbench.answer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts expected and actual values side by side, so that a null, an empty string and a comma can each be seen. */
final class Contrast {
    private static final int SHOWN_CHARACTERS = 120;

    private Contrast() {}

    /** Short answers are shown whole, and long ones from the first value at which they part. */
    static String of(List<@Nullable String> expected, List<@Nullable String> actual, boolean ordered) {
        List<String> wanted = spelled(ordered ? expected : sorted(expected));
        List<String> got = spelled(ordered ? actual : sorted(actual));
        if (Math.max(String.join(",", wanted).length(), String.join(",", got).length()) <= SHOWN_CHARACTERS) {
            return "expected " + joined(wanted) + ", got " + joined(got);
        }
        int at = Math.max(0, Arrays.mismatch(wanted.toArray(), got.toArray()));
        return "expected " + wanted.size() + " values, got " + got.size() + "; at position " + (at + 1) + " expected "
                + (at < wanted.size() ? shortened(wanted.get(at)) : "nothing") + ", got "
                + (at < got.size() ? shortened(got.get(at)) : "nothing");
    }

    static String shown(List<@Nullable String> values) {
        return shortened(joined(spelled(values)));
    }

    static String shortened(String text) {
        return text.length() <= SHOWN_CHARACTERS ? text : text.substring(0, SHOWN_CHARACTERS) + "...";
    }

    static List<@Nullable String> sorted(List<@Nullable String> values) {
        List<@Nullable String> sorted = new ArrayList<>(values);
        sorted.sort(Comparator.nullsFirst(Comparator.naturalOrder()));
        return sorted;
    }

    private static String joined(List<String> spelled) {
        return spelled.isEmpty() ? "no rows" : String.join(",", spelled);
    }

    private static List<String> spelled(List<@Nullable String> values) {
        return values.stream()
                .map(value -> value == null
                        ? "NULL"
                        : value.isEmpty() || value.contains(",") || value.equals("NULL") || !value.equals(value.strip())
                                ? '"' + value + '"'
                                : value)
                .toList();
    }
}
