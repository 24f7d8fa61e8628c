package org.permbench.cleanup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;

/**
 * A note of what was created on an external server: its address, a database, and then roles, one to a line. Each name
 * is random and is written before it is used. Nothing is ever dropped that such a note does not name.
 */
public record CreatedObjects(Path file) {
    public static final String PREFIX = "external-";

    private static final String INSUFFICIENT_PRIVILEGE = "42501";

    /** Drops what dead runs of this user left on the server. What cannot be dropped now stays noted. */
    public static void settleDeadRuns(Connection connection, String address) throws IOException {
        Leftovers.eachDeadRun(run -> {
            for (Path entry : RunFolder.entries(run)) {
                CreatedObjects created = new CreatedObjects(entry);
                if (entry.getFileName().toString().startsWith(PREFIX)
                        && created.lines().indexOf(address) == 0) {
                    try {
                        created.settle(connection);
                    } catch (SQLException e) {
                        System.err.println(
                                "Warning: could not drop " + created.describe() + ": " + SqlErrors.reason(e) + ".");
                    }
                }
            }
            Leftovers.removeIfEmpty(run);
        });
    }

    public void add(String lines) throws IOException {
        Files.writeString(file, lines + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    public String describe() throws IOException {
        List<String> lines = lines();
        return lines.size() < 2 ? "an empty note, " + file : "the database " + lines.get(1) + " on " + lines.get(0);
    }

    /** Drops all that it names, and then itself. */
    public void settle(Connection connection) throws IOException, SQLException {
        List<String> lines = lines();
        String drop = "drop database if exists " + SqlText.identifier(lines.get(1));
        try {
            new Queries(connection).run(drop + " with (force)");
        } catch (SQLException e) {
            if (!INSUFFICIENT_PRIVILEGE.equals(e.getSQLState())) {
                throw e;
            }
            // We may not end another role's session, but the server waits a little for it.
            new Queries(connection).run(drop);
        }
        for (String role : lines.subList(2, lines.size())) {
            if (exists(connection, role)) {
                new Queries(connection).run("drop role " + SqlText.identifier(role));
            }
        }
        Files.delete(file);
    }

    /** Without CREATEROLE, even {@code drop role if exists} of a role that was never created is refused. */
    private static boolean exists(Connection connection, String role) throws SQLException {
        return !new Queries(connection)
                .query("select from pg_roles where rolname = ?", row -> true, role)
                .isEmpty();
    }

    private List<String> lines() throws IOException {
        return Files.readAllLines(file);
    }
}
