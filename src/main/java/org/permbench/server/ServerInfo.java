package org.permbench.server;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;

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

    static ServerInfo read(
            Connection connection,
            String kind,
            String transport,
            DatabaseRequest request,
            double cpus,
            long memoryBytes)
            throws SQLException {
        Queries queries = new Queries(connection);
        Map<String, String> settings = new TreeMap<>();
        queries.query(
                        Resources.text(ServerInfo.class, "settings.sql"),
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        request.settings().keySet())
                .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
        boolean container = kind.equals("container");
        return queries.query(
                        Resources.text(ServerInfo.class, "server.sql"),
                        row -> new ServerInfo(
                                row.getInt("major"),
                                row.getString("version"),
                                row.getString("build"),
                                container ? "docker" : "local",
                                kind,
                                transport + (row.getBoolean("tls") ? " with TLS" : ""),
                                row.getBoolean("jit"),
                                Collections.unmodifiableMap(settings),
                                cpus,
                                memoryBytes))
                .get(0);
    }
}
