package org.permbench.server;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.permbench.input.Resources;

/**
 * The conditions on the server's side.
 *
 * @param version such as {@code 18.6}
 * @param build the server's {@code version()}
 * @param environment {@code local} or {@code docker}
 * @param kind {@code embedded}, {@code container}, {@code local} or {@code external}
 * @param jit whether JIT is both available and on
 * @param settings those that bear on speed, and those that the run set
 * @param cpus a container's limit as applied, or 0
 * @param memoryBytes a container's limit as applied, or 0
 */
public record ServerInfo(
        int major,
        String version,
        String build,
        String environment,
        String kind,
        String transport,
        boolean jit,
        Map<String, String> settings,
        double cpus,
        long memoryBytes) {

    static ServerInfo read(Connection connection, String kind, DatabaseRequest request, double cpus, long memoryBytes)
            throws SQLException {
        Map<String, String> settings = new TreeMap<>();
        try (PreparedStatement query = connection.prepareStatement(Resources.text(ServerInfo.class, "settings.sql"))) {
            query.setObject(1, request.settings().keySet().toArray(String[]::new));
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    settings.put(rows.getString(1), rows.getString(2));
                }
            }
        }
        boolean container = kind.equals("container");
        try (PreparedStatement query = connection.prepareStatement(Resources.text(ServerInfo.class, "server.sql"));
                ResultSet row = query.executeQuery()) {
            row.next();
            return new ServerInfo(
                    row.getInt("major"),
                    row.getString("version"),
                    row.getString("build"),
                    container ? "docker" : "local",
                    kind,
                    "TCP" + (container ? " through a published port" : "") + (row.getBoolean("tls") ? " with TLS" : ""),
                    row.getBoolean("jit"),
                    Collections.unmodifiableMap(settings),
                    cpus,
                    memoryBytes);
        }
    }
}
