package org.permbench.answer;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Value;
import org.permbench.script.Variables;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;

/** What one statement returned. The driver already holds the rows, so reading them can wait until the clock stops. */
public record Reply(@Nullable ResultSet rows, long changed) {
    /** What there is to check. A function that returns void has only its success to show. */
    public enum Content {
        NO_ROWS,
        VOID,
        SOMETHING
    }

    /** Adds every result of the statement's last execution. They stay open until its next one. */
    public static void collect(Statement statement, List<Reply> replies) throws SQLException {
        while (true) {
            ResultSet rows = statement.getResultSet();
            long changed = rows == null ? statement.getLargeUpdateCount() : 0;
            if (changed < 0) {
                return;
            }
            replies.add(new Reply(rows, changed));
            statement.getMoreResults(Statement.KEEP_CURRENT_RESULT);
        }
    }

    /** The number of rows returned or changed. */
    public long count() throws SQLException {
        if (rows == null) {
            return changed;
        }
        return rows.last() ? rows.getRow() : 0;
    }

    public Content content() throws SQLException {
        if (rows == null) {
            return Content.SOMETHING;
        }
        if (count() == 0) {
            return Content.NO_ROWS;
        }
        // The JDBC name of the type would cost a catalog query.
        boolean isVoid = rows.getMetaData().getColumnCount() == 1
                && rows.unwrap(PgResultSet.class).getColumnOID(1) == Oid.VOID;
        return isVoid ? Content.VOID : Content.SOMETHING;
    }

    /** One column, by default the first, as the server's text. NULL is null. */
    public List<@Nullable String> cells(@Nullable String column) throws SQLException {
        if (rows == null) {
            return List.of();
        }
        int index = column == null ? 1 : rows.findColumn(column);
        List<@Nullable String> cells = new ArrayList<>();
        rows.beforeFirst();
        while (rows.next()) {
            cells.add(rows.getString(index));
        }
        return cells;
    }

    /** Stores the last row, if there is one, in variables named after its columns. */
    public void store(String prefix, Variables variables) throws SQLException {
        if (rows != null && rows.last()) {
            ResultSetMetaData columns = rows.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                String text = Objects.requireNonNullElse(rows.getString(i), "");
                variables.set(prefix + columns.getColumnLabel(i), new Value.Text(text));
            }
        }
    }
}
