package org.permbench.server;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.postgresql.PGConnection;

/**
 * What the first connection to an external address finds.
 *
 * @param role the login's name on the server, which behind a pooler may not be the name that it gave
 * @param database likewise
 * @param started when the server started, which tells it from another
 */
record FirstSession(ExternalAddress address, boolean pooled, String role, String database, String started) {
    static FirstSession read(ExternalAddress address, Connection connection) throws SQLException {
        return new Queries(connection)
                .query(
                        Resources.text(FirstSession.class, "first-session.sql"),
                        row -> {
                            address.requireTarget(row.getBoolean("standby"), row.getBoolean("read_only"));
                            return new FirstSession(
                                    address,
                                    row.getBoolean("pooled"),
                                    row.getString("role"),
                                    row.getString("database"),
                                    row.getString("started"));
                        },
                        connection.unwrap(PGConnection.class).getBackendPID())
                .get(0);
    }

    /** The address's own database, with the run's settings. */
    Endpoint existing(Map<String, String> settings) {
        return pooled ? address.pooled(settings) : address.endpoint(settings, settings);
    }

    /** A pooler lets no setting through at the start. A database of our own holds them instead, and goes with them. */
    Endpoint created(String name, Map<String, String> settings) {
        return address.endpoint(pooled ? Map.of() : settings, settings).in(name);
    }

    /** Logs in as another role, whose password comes from the password file. */
    Endpoint as(String otherRole, Endpoint endpoint) {
        // A pooler for many projects takes ROLE.PROJECT for a login, and passes on ROLE.
        String project =
                endpoint.user().startsWith(role + ".") ? endpoint.user().substring(role.length()) : "";
        String user = otherRole.endsWith(project) ? otherRole : otherRole + project;
        String password = address.passwordOf(user);
        return endpoint.as(user, password.isEmpty() ? address.passwordOf(otherRole) : password);
    }
}
