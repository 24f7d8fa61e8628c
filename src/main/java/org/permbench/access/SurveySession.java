package org.permbench.access;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.client.Session;
import org.permbench.client.Transcript;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;

/** A connection that takes on one identity after another, each in a transaction that is rolled back. */
final class SurveySession implements AutoCloseable {
    /** Beyond the limit of any statement of the survey, so that only a server which has stopped answering meets it. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    final Queries queries;
    private final Duration timeout;
    private final Map<List<Object>, Privileges> privileges = new HashMap<>();
    private String role = "";
    private boolean inTransaction;

    /** {@code timeout} is the limit on each statement of an identity's script. */
    SurveySession(Connection connection, Duration timeout) throws SQLException {
        this.queries = new Queries(connection);
        this.timeout = timeout;
        connection.setNetworkTimeout(Runnable::run, (int)
                Math.min(Integer.MAX_VALUE, timeout.plus(SILENCE).toMillis()));
    }

    /** Opens a transaction as the login. */
    void begin() throws SQLException {
        end();
        inTransaction = true;
        // With row_security off the server would refuse each query, which would pass for reaching nothing.
        role = queries.run("begin; set local row_security = on; set local jit = off; set local statement_timeout = "
                        + Math.min(Integer.MAX_VALUE, timeout.toMillis()) + "; select current_user")
                .get(0);
    }

    /** Fails with the place in the identity's script. */
    void become(Identity identity, List<Route.Named> tables) throws SQLException {
        begin();
        String takeRole = "set local role " + SqlText.identifier(identity.role());
        if (!identity.ofWorkload()) {
            queries.run(takeRole);
        }
        for (Transcript.Sent statement : identity.statements()) {
            try {
                queries.run(statement.sql(), row -> true);
            } catch (SQLException e) {
                throw new SQLException(
                        identity.source() + ":" + statement.line() + ": " + SqlErrors.describe(e), e.getSQLState(), e);
            }
        }
        if (identity.ofWorkload()
                && !SessionState.read(queries, tables, List.of()).bound().contains(true)) {
            queries.run(takeRole);
        }
        role = queries.run("set local row_security = on; select current_user").get(0);
    }

    /** The role in force. */
    String role() {
        return role;
    }

    Privileges privileges(Route route) throws SQLException {
        List<Object> key = List.of(role, route.oid());
        Privileges known = privileges.get(key);
        if (known == null) {
            known = Privileges.read(queries, route);
            privileges.put(key, known);
        }
        return known;
    }

    /** Does some work with a limit on each of its statements, and undoes it. Only a lost connection is thrown. */
    <T> Tried<T> attempt(Duration limit, Session.Work<T> work) throws SQLException {
        if (limit.toMillis() <= 0) {
            return Tried.failed("no time is left", Tried.TIMED_OUT);
        }
        Tried<T> tried;
        queries.run("savepoint permbench_survey");
        try {
            queries.run("set local statement_timeout = " + limit.toMillis());
            tried = new Tried<>(Optional.of(work.run()), Optional.empty());
        } catch (SQLException e) {
            tried = new Tried<>(Optional.empty(), Optional.of(e));
        }
        undo();
        return tried;
    }

    /** A short limit is still in force, and can strike the rollback itself. */
    private void undo() throws SQLException {
        String undo = "rollback to permbench_survey; release permbench_survey";
        try {
            queries.run(undo);
        } catch (SQLException e) {
            if (!Tried.TIMED_OUT.equals(e.getSQLState())) {
                throw e;
            }
            queries.run(undo);
        }
    }

    void end() throws SQLException {
        if (inTransaction) {
            inTransaction = false;
            queries.run("rollback");
        }
    }

    @Override
    public void close() throws SQLException {
        queries.connection().close();
    }
}
