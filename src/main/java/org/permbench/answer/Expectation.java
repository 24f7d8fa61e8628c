package org.permbench.answer;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Value;

/**
 * What one statement should answer: the values of the reserved variables. Each is null where it asks nothing.
 *
 * @param values from {@code expect} or {@code expect_json}
 */
public record Expectation(
        @Nullable ExpectedValues values,
        @Nullable String rows,
        @Nullable String sqlState) {
    public static final Expectation NOTHING = new Expectation(null, null, null);

    /** The variables that hold expected answers. */
    public static final List<String> RESERVED = List.of("expect", "expect_json", "expect_rows", "expect_error");

    public static boolean isReserved(String name) {
        return name.startsWith("expect") && RESERVED.contains(name);
    }

    /** Adds a reserved variable. Empty values mean no rows; a count or an error that is empty asks nothing. */
    public Expectation with(String name, Value value) {
        String given = value instanceof Value.Null
                ? null
                : value instanceof Value.Bool bool ? (bool.value() ? "t" : "f") : value.text();
        if (name.equals("expect")) {
            return values instanceof ExpectedValues.Json
                    ? this
                    : new Expectation(new ExpectedValues.Joined(given), rows, sqlState);
        }
        if (name.equals("expect_json")) {
            return new Expectation(
                    new ExpectedValues.Json(given == null || given.isEmpty() ? "[]" : given), rows, sqlState);
        }
        if (given == null || given.isEmpty()) {
            return this;
        }
        return name.equals("expect_rows")
                ? new Expectation(values, given, sqlState)
                : new Expectation(values, rows, given.toUpperCase(Locale.ROOT));
    }

    /** Both expectations at once. Where both say something, the other one wins. */
    public Expectation and(Expectation other) {
        return new Expectation(
                other.values == null ? values : other.values,
                other.rows == null ? rows : other.rows,
                other.sqlState == null ? sqlState : other.sqlState);
    }

    /**
     * How a successful statement's reply differs from this, or null if it is right.
     *
     * @param writes whether the statement is of a kind that counts the rows it changes
     * @param column the one that holds the values; null for the first
     */
    public @Nullable String difference(Reply reply, boolean writes, @Nullable String column, boolean ordered)
            throws SQLException {
        if (sqlState != null) {
            return "expected error " + sqlState + ", got success";
        }
        if (reply.rows() == null && !writes && (values != null || rows != null)) {
            return "an answer was expected of a statement that neither returns nor changes rows. Name the right one with answer.statement";
        }
        long count = reply.count();
        if (rows != null && !rows.equals(Long.toString(count))) {
            return "expected " + rows + " rows, got " + count;
        }
        if (values == null) {
            return null;
        }
        // With a count that has held, an empty expect speaks of the rows' content alone.
        boolean onlyEmpty = values instanceof ExpectedValues.Joined joined && joined.isEmpty();
        if (reply.rows() == null && count > 0 && !(onlyEmpty && rows != null)) {
            return "expected " + values.shown() + ", got a statement that changed " + count
                    + (count == 1 ? " row" : " rows") + " and returns none";
        }
        List<@Nullable String> cells = reply.cells(column);
        if (onlyEmpty
                && cells.size() == 1
                && Objects.toString(cells.get(0), "").isEmpty()
                && (rows != null || reply.content() == Reply.Content.VOID)) {
            return null;
        }
        return values.difference(cells, ordered);
    }
}
