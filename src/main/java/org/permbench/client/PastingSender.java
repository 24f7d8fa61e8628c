package org.permbench.client;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.permbench.script.Variables;

/** The simple query protocol: the text goes byte for byte, with the variables pasted in. */
final class PastingSender implements StatementSender {
    /** No such function or operator, and the kinds of mismatch between types. */
    private static final Set<String> TYPE_ERRORS = Set.of("42883", "42804", "42846");

    private final Session session;
    private final Statement[] statements;

    PastingSender(Session session, Program program) throws SQLException {
        this.session = session;
        statements = new Statement[program.requests().size()];
        for (int i = 0; i < statements.length; i++) {
            statements[i] =
                    session.connection().createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
            statements[i].setEscapeProcessing(false);
        }
    }

    @Override
    public Statement send(Request request, Variables variables) throws SQLException {
        Statement statement = statements[request.index];
        if (request.needsSettling(variables)) {
            settle(request, variables, "");
        } else {
            statement.execute(request.text(variables));
        }
        return statement;
    }

    /** The text that would be sent for a statement that can be explained. It is not run. */
    String text(Request request, Variables variables) throws SQLException {
        if (request.needsSettling(variables)) {
            settle(request, variables, "explain ");
        }
        return request.text(variables);
    }

    /**
     * Sends a feeder's integers bare, as pgbench would. If the server finds their type wrong, it sends them again as quoted
     * literals, whose type the server infers, as it does for the bound values of the other protocols.
     */
    private void settle(Request request, Variables variables, String prefix) throws SQLException {
        Statement statement = statements[request.index];
        boolean inTransaction = session.inTransaction();
        control(inTransaction, "savepoint permbench_integers");
        try {
            statement.execute(prefix + request.text(variables, Request.Spelling.BARE));
            request.integers = Request.Spelling.BARE;
        } catch (SQLException bare) {
            if (!TYPE_ERRORS.contains(String.valueOf(bare.getSQLState()))) {
                request.integers = Request.Spelling.BARE;
                throw bare;
            }
            control(inTransaction, "rollback to permbench_integers");
            try {
                statement.execute(prefix + request.text(variables, Request.Spelling.QUOTED));
                request.integers = Request.Spelling.QUOTED;
            } catch (SQLException quoted) {
                boolean noBetter = String.valueOf(quoted.getSQLState()).matches("42883|42804|42846|42725");
                request.integers = noBetter ? Request.Spelling.BARE : Request.Spelling.QUOTED;
                throw noBetter ? bare : quoted;
            }
        }
        control(inTransaction, "release permbench_integers");
    }

    private void control(boolean inTransaction, String sql) throws SQLException {
        if (inTransaction) {
            try (Statement statement = session.connection().createStatement()) {
                statement.execute(sql);
            }
        }
    }
}
