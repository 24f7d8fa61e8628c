package org.permbench.endpoint;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.permbench.jdbc.Queries;
import org.postgresql.PGConnection;

/**
 * What every transaction on an endpoint runs under, beyond the start-up parameters.
 *
 * @param values settings that the driver or a pooler would not let through at the start
 * @param pooled whether others use the same sessions, so that nothing may outlive a transaction
 */
public record SessionSettings(Map<String, String> values, boolean pooled, boolean readOnly) implements Serializable {
    static final String READ_ONLY = "default_transaction_read_only";

    /** For sessions that are ours alone. */
    public static SessionSettings of(Map<String, String> values) {
        return new SessionSettings(values, false, false);
    }

    /** Gives the connection to use from now on. */
    Connection apply(Connection connection) throws SQLException {
        Map<String, String> reported = connection.unwrap(PGConnection.class).getParameterStatuses();
        Map<String, String> wanted = new TreeMap<>(values);
        wanted.entrySet().removeIf(setting -> setting.getValue().equals(reported.get(setting.getKey())));
        if (pooled && "Etc/UTC".equals(reported.get("TimeZone"))) {
            wanted.remove("TimeZone", "UTC");
        }
        // A proxy that was not recognised may have dropped the start-up parameter.
        if (pooled
                || (readOnly
                        && !new Queries(connection).run("show " + READ_ONLY).contains("on"))) {
            return readOnly || !wanted.isEmpty() ? PooledConnection.around(connection, readOnly, wanted) : connection;
        }
        for (Map.Entry<String, String> setting : wanted.entrySet()) {
            new Queries(connection).set(setting.getKey(), setting.getValue());
        }
        return connection;
    }
}
