package org.permbench.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Runs permbench's own SQL on a connection in autocommit, under any protocol. */
public record Queries(Connection connection) {
    /** Reads the current row. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Sends the text untouched, and gives the first column of its rows, if it has any. */
    public List<String> run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql) ? read(statement.getResultSet(), row -> row.getString(1)) : List.of();
        }
    }

    /** Each parameter is a string, or a collection that is bound as an array of text. */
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

    private static <T> List<T> read(ResultSet rows, Row<T> reader) throws SQLException {
        List<T> values = new ArrayList<>();
        while (rows.next()) {
            values.add(reader.read(rows));
        }
        return values;
    }

    /** Changes a setting for the rest of the session. */
    public void set(String name, String value) throws SQLException {
        query("select set_config(?, ?, false)", row -> row.getString(1), name, value);
    }
}
