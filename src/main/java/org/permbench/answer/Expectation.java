package org.permbench.answer;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Value;

/** What one statement should answer: the values of the three reserved variables. */
public record Expectation(
        @Nullable String text,
        @Nullable String rows,
        @Nullable String sqlState) {
    public static final Expectation NOTHING = new Expectation(null, null, null);

    private static final int SHOWN_CHARACTERS = 120;

    public static boolean isReserved(String name) {
        return name.equals("expect") || name.equals("expect_rows") || name.equals("expect_error");
    }

    /** Adds a reserved variable. An empty {@code expect} means no rows; the other two, when empty, ask nothing. */
    public Expectation with(String name, Value value) {
        String given = value instanceof Value.Null ? "" : value.text();
        if (name.equals("expect")) {
            return new Expectation(
                    value instanceof Value.Bool bool ? (bool.value() ? "t" : "f") : given, rows, sqlState);
        }
        if (given.isEmpty()) {
            return this;
        }
        return name.equals("expect_rows")
                ? new Expectation(text, given, sqlState)
                : new Expectation(text, rows, given.toUpperCase(Locale.ROOT));
    }

    /** Both expectations at once. Where both say something, the other one wins. */
    public Expectation and(Expectation other) {
        return new Expectation(
                other.text == null ? text : other.text,
                other.rows == null ? rows : other.rows,
                other.sqlState == null ? sqlState : other.sqlState);
    }

    /** How a successful statement's answer differs from this one, or null if it is right. */
    @Nullable
    public String difference(List<String> cells, long count, boolean ordered) {
        if (sqlState != null) {
            return "expected error " + sqlState + ", got success";
        }
        if (rows != null && !rows.equals(Long.toString(count))) {
            return "expected " + rows + " rows, got " + count;
        }
        if (text == null) {
            return null;
        }
        String actual = String.join(",", cells);
        if (actual.equals(text)) {
            return null;
        }
        return ordered ? contrast(text, actual) : contrast(sorted(text), sorted(actual));
    }

    private static String sorted(String answer) {
        String[] items = answer.split(",", -1);
        Arrays.sort(items);
        return String.join(",", items);
    }

    /** Short answers are shown whole, and long ones from the first item at which they part. */
    private static @Nullable String contrast(String expected, String actual) {
        if (expected.equals(actual)) {
            return null;
        }
        if (Math.max(expected.length(), actual.length()) <= SHOWN_CHARACTERS) {
            return "expected " + shown(expected) + ", got " + shown(actual);
        }
        String[] wanted = items(expected);
        String[] got = items(actual);
        int at = Arrays.mismatch(wanted, got);
        return "expected " + wanted.length + " values, got " + got.length + "; at position " + (at + 1) + " expected "
                + shown(at < wanted.length ? wanted[at] : "") + ", got " + shown(at < got.length ? got[at] : "");
    }

    private static String[] items(String answer) {
        return answer.isEmpty() ? new String[0] : answer.split(",", -1);
    }

    private static String shown(String answer) {
        if (answer.isEmpty()) {
            return "nothing";
        }
        return answer.length() <= SHOWN_CHARACTERS ? answer : answer.substring(0, SHOWN_CHARACTERS) + "...";
    }
}
