package org.permbench.client;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Expectation;
import org.permbench.script.Value;

/** A feeder's rows, held as the values that clients draw. */
public record Feed(List<String> columns, List<List<Value>> rows) {
    /** The most rows that a feeder may have. */
    public static final int MAX_ROWS = 1_000_000;

    /** One row without columns, for a workload that has no feeder. */
    public static final Feed NONE = new Feed(List.of(), List.of(List.of()));

    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");

    /** Rows of text, in which null stands for SQL's NULL. */
    public static Feed ofText(List<String> columns, List<? extends List<? extends @Nullable String>> cells) {
        List<List<Value>> rows = new ArrayList<>(cells.size());
        for (List<? extends @Nullable String> row : cells) {
            rows.add(row.stream().map(Feed::value).toList());
        }
        return new Feed(List.copyOf(columns), rows);
    }

    /** A cell as data. Only an integer in its one usual spelling is a number: 007 stays text. */
    public static Value value(@Nullable String cell) {
        if (cell == null) {
            return new Value.Null();
        }
        return isInteger(cell) && cell.charAt(0) != '-' ? new Value.Int(Long.parseLong(cell)) : new Value.Data(cell);
    }

    /** Whether a column holds an expected answer, as opposed to an input. */
    public static boolean isAnswer(String column) {
        return Expectation.isReserved(column);
    }

    static boolean isInteger(String text) {
        return text.length() <= 19 && INTEGER.matcher(text).matches();
    }
}
