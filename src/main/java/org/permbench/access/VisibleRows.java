package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;

/** A transaction, rolled back on closing, that finds out which protected rows the session can see. */
final class VisibleRows implements AutoCloseable {

    private static final String TIMED_OUT = "57014";

    private final Queries queries;
    private final Duration timeForTable;

    VisibleRows(Queries queries, Duration timeForTable) throws SQLException {
        this.queries = queries;
        this.timeForTable = timeForTable;
        queries.run("begin");
    }

    void become(String role) throws SQLException {
        queries.run("set local role " + SqlText.identifier(role));
    }

    /** Forgets, until closing, the settings and temporary tables in which a session can keep an identity. */
    void forgetSession() throws SQLException {
        queries.run("reset all");
        queries.run("discard temp");
    }

    /** How many rows are visible, or nothing if time ran out. It stops at one unless the table is open. */
    OptionalLong rows(ProtectedTable table) throws SQLException {
        queries.run("savepoint permbench_sight");
        try {
            queries.run("set local statement_timeout = " + timeForTable.toMillis());
            // Were it off, the server would refuse the query, which would pass for seeing nothing.
            queries.run("set local row_security = on");
            String rows = "select from " + table.name() + (table.open() ? "" : " limit 1");
            return OptionalLong.of(Long.parseLong(
                    queries.run("select count(*) from (" + rows + ") visible").get(0)));
        } catch (SQLException e) {
            String state = Objects.requireNonNullElse(e.getSQLState(), "");
            if (state.equals(TIMED_OUT)) {
                return OptionalLong.empty();
            }
            if (ReachJudge.REFUSED.matcher(state).matches()) {
                return OptionalLong.of(0);
            }
            throw new SQLException("reading " + table.name() + " failed: " + SqlErrors.reason(e), state, e);
        } finally {
            queries.run("rollback to permbench_sight");
        }
    }

    @Override
    public void close() throws SQLException {
        queries.run("rollback");
    }
}
