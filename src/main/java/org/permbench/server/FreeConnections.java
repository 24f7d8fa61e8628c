package org.permbench.server;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;

/** Refuses at the start a run that would be short of connections at its largest step. */
final class FreeConnections {
    private FreeConnections() {}

    static void require(Connection connection, DatabaseRequest request) throws SQLException {
        try (PreparedStatement query =
                connection.prepareStatement(Resources.text(FreeConnections.class, "free-connections.sql"))) {
            query.setBoolean(1, request.existing());
            try (ResultSet row = query.executeQuery()) {
                row.next();
                if (row.getInt("free") < request.connections()) {
                    throw new SetupException("The run needs " + request.connections() + " connections, and "
                            + row.getString("cause") + " leaves " + row.getInt("free")
                            + " free. Use fewer clients, or raise that limit.");
                }
            }
        }
    }
}
