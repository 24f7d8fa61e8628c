package org.permbench.jdbc;

import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Puts the driver's exceptions into one line. */
public final class SqlErrors {
    private SqlErrors() {}

    /** The server's message with its SQLSTATE, or what became of the connection. */
    public static String describe(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        if (server != null) {
            return String.valueOf(server.getMessage()).replaceAll("\\s+", " ") + " (SQLSTATE " + server.getSQLState()
                    + ")";
        }
        String state = String.valueOf(failure.getSQLState());
        if (state.equals("08006") || state.equals("08003")) {
            return "the connection to the server was lost";
        }
        return String.valueOf(failure.getMessage()).replaceAll("\\s+", " ");
    }

    /** As {@link #describe}, with the server's detail, hint and innermost context. */
    public static String describeInFull(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        if (server == null) {
            return describe(failure);
        }
        return describe(failure)
                + more("Detail", server.getDetail())
                + more("Hint", server.getHint())
                + more("In", server.getWhere());
    }

    private static String more(String label, @Nullable String text) {
        String line = text == null ? "" : text.lines().findFirst().orElse("");
        return line.isEmpty() ? "" : " " + label + ": " + (line.length() > 200 ? line.substring(0, 200) + "..." : line);
    }

    /** How many lines into {@code sql} the server places the error: 0 if it gives no place. */
    public static int lineOffset(SQLException failure, String sql) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        int position = server == null ? 0 : server.getPosition();
        return (int) sql.codePoints()
                .limit(Math.max(0, position - 1))
                .filter(c -> c == '\n')
                .count();
    }

    /** The cause in a few words, without its SQLSTATE or a closing full stop. */
    public static String reason(Exception failure) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        String reason = String.valueOf(server == null ? failure.getMessage() : server.getMessage());
        if (failure.getCause() instanceof IOException cause && reason.endsWith("attempt failed.")) {
            reason = cause.toString();
        }
        return reason.lines().findFirst().orElse("").replaceFirst("\\.$", "");
    }

    /** Whether a policy refused a new row. A missing privilege has the same SQLSTATE. */
    public static boolean isPolicyRefusal(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        return server != null
                && "42501".equals(server.getSQLState())
                && "ExecWithCheckOptions".equals(server.getRoutine());
    }
}
