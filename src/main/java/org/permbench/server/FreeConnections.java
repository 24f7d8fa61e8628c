package org.permbench.server;

import java.sql.Connection;
import java.sql.SQLException;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;

/** Refuses at the start a run that would be short of connections at its largest step. */
final class FreeConnections {
    private record Limit(String name, int free) {}

    private FreeConnections() {}

    static void require(Connection connection, DatabaseRequest request) throws SQLException {
        Limit limit = new Queries(connection)
                .query(
                        Resources.text(FreeConnections.class, "free-connections.sql"),
                        row -> new Limit(row.getString("cause"), row.getInt("free")),
                        request.existing())
                .get(0);
        if (limit.free() < request.connections()) {
            throw new SetupException("The run needs " + request.connections() + " connections, and " + limit.name()
                    + " leaves " + limit.free() + " free. Use fewer clients, or raise that limit.");
        }
    }
}
