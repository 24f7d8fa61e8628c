package org.permbench.diagnose;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.permbench.script.SqlText;

/** A transaction, rolled back on closing, that finds out which protected rows the session can see. */
final class Sight implements AutoCloseable {
    /**
     * The ways in which a table refuses someone: no privilege, an identity setting that is missing or does not convert,
     * and an exception that a policy's function raises.
     */
    private static final Pattern REFUSED = Pattern.compile("42501|42704|22...|28...|P0...|PT40.");

    private static final String TIMED_OUT = "57014";

    private final Session session;
    private final Duration timeForTable;

    Sight(Session session, Duration timeForTable) throws SQLException {
        this.session = session;
        this.timeForTable = timeForTable;
        session.run("begin");
    }

    void become(String role) throws SQLException {
        session.run("set local role " + SqlText.identifier(role));
    }

    /** Forgets, until closing, the settings and temporary tables in which a session can keep an identity. */
    void forgetSession() throws SQLException {
        session.run("reset all");
        session.run("discard temp");
    }

    String login() throws SQLException {
        return session.run("select session_user").get(0);
    }

    /** How many rows are visible, or nothing if time ran out. It stops at one unless the table is open. */
    OptionalLong rows(ProtectedTable table) throws SQLException {
        session.run("savepoint permbench_sight");
        try {
            session.run("set local statement_timeout = " + timeForTable.toMillis());
            // Were it off, the server would refuse the query, which would pass for seeing nothing.
            session.run("set local row_security = on");
            String rows = "select from " + table.name() + (table.open() ? "" : " limit 1");
            return OptionalLong.of(Long.parseLong(
                    session.run("select count(*) from (" + rows + ") visible").get(0)));
        } catch (SQLException e) {
            String state = Objects.requireNonNullElse(e.getSQLState(), "");
            if (state.equals(TIMED_OUT)) {
                return OptionalLong.empty();
            }
            if (REFUSED.matcher(state).matches()) {
                return OptionalLong.of(0);
            }
            throw new SQLException("reading " + table.name() + " failed: " + Session.reason(e), state, e);
        } finally {
            session.run("rollback to permbench_sight");
        }
    }

    @Override
    public void close() throws SQLException {
        session.run("rollback");
    }
}
