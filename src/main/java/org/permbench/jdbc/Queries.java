package org.permbench.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs permbench's own SQL on a connection in autocommit, under any protocol. */
public record Queries(Connection connection) {
    /** Reads the current row. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Sends the text untouched, and gives the first column of its last result that has rows to give, if any. */
    public List<String> run(String sql) throws SQLException {
        return run(sql, row -> row.getString(1));
    }

    /** As {@link #run(String)}, with whole rows. */
    public <T> List<T> run(String sql, Row<T> reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            List<T> last = List.of();
            for (boolean rows = statement.execute(sql);
                    rows || statement.getLargeUpdateCount() >= 0;
                    rows = statement.getMoreResults()) {
                last = rows ? read(statement.getResultSet(), reader) : last;
            }
            return last;
        }
    }

    /** Sends one statement untouched, and gives the number of rows that it changed, or -1 if it returned rows. */
    public long execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }

    /** Each parameter is bound as text, or if it is a collection as an array of text. */
    public <T> List<T> query(String sql, Row<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                if (parameters[i] instanceof Collection<?> values) {
                    Object[] texts = values.stream().map(String::valueOf).toArray(String[]::new);
                    statement.setArray(i + 1, connection.createArrayOf("text", texts));
                } else {
                    statement.setString(i + 1, parameters[i].toString());
                }
            }
            return read(statement.executeQuery(), reader);
        }
    }

    /** The session's values, in the order of the names. A custom setting is missing before its first local use and empty after it: both read as empty. */
    public Map<String, String> settings(List<String> names) throws SQLException {
        Map<String, String> values = new LinkedHashMap<>();
        query(
                        "select name, coalesce(current_setting(name, true), '') from unnest(?::text[]) as name",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        names)
                .forEach(setting -> values.put(setting.getKey(), setting.getValue()));
        return values;
    }

    /** Changes a setting for the rest of the session. */
    public void set(String name, String value) throws SQLException {
        query("select set_config(?, ?, false)", row -> row.getString(1), name, value);
    }

    /** The elements of a column that is an array of text without nulls. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static <T> List<T> read(ResultSet rows, Row<T> reader) throws SQLException {
        List<T> values = new ArrayList<>();
        while (rows.next()) {
            values.add(reader.read(rows));
        }
        return values;
    }

    /** Work that may fail in the database. */
    @FunctionalInterface
    public interface Trial<T> {
        T run() throws SQLException;
    }

    /** Does some work within an open transaction, and undoes it, whether it fails or not. */
    public <T> T undoing(Trial<T> work) throws SQLException {
        run("savepoint permbench_trial");
        try {
            return work.run();
        } finally {
            run("rollback to permbench_trial; release permbench_trial");
        }
    }
}
