package org.permbench.client;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Value;
import org.permbench.script.Variables;
import org.permbench.settings.Protocol;

/** Sends one program's statements over one connection. Each request keeps a JDBC statement, and so its last result. */
interface StatementSender {
    static StatementSender of(Session session, Program program) throws SQLException {
        return session.protocol() == Protocol.SIMPLE
                ? new PastingSender(session, program)
                : new Bound(session.connection(), program);
    }

    /** Returns once the whole answer has arrived. */
    Statement send(Request request, Variables variables) throws SQLException;

    /** The extended protocol. Values are bound as text, and the server infers their types, as with pgbench. */
    final class Bound implements StatementSender {
        private final PreparedStatement[] statements;

        Bound(Connection connection, Program program) throws SQLException {
            statements = new PreparedStatement[program.requests().size()];
            for (Request request : program.requests()) {
                statements[request.index] = connection.prepareStatement(
                        request.jdbcSql(), ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
            }
        }

        @Override
        public Statement send(Request request, Variables variables) throws SQLException {
            PreparedStatement statement = statements[request.index];
            List<String> names = request.parameters();
            for (int i = 0; i < names.size(); i++) {
                statement.setObject(i + 1, text(variables.get(names.get(i))), Types.OTHER);
            }
            statement.execute();
            return statement;
        }

        static @Nullable String text(@Nullable Value value) {
            return value == null || value instanceof Value.Null ? null : value.text();
        }
    }
}
