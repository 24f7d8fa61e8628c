package org.permbench.pooler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.script.SqlText;

/**
 * The configuration of a PgBouncer for one database and one login.
 *
 * @param sessionSettings what a direct connection would set for its session, which PgBouncer does not pass on
 * @param password the one that clients give PgBouncer, and not the server's
 */
record PgBouncerFiles(
        PoolerSpec spec, Endpoint server, Map<String, String> sessionSettings, int clients, int port, String password) {
    static final String SETTINGS = "pgbouncer.ini";
    /** The user and the database that clients name. */
    static final String NAME = "permbench";

    private static final int SPARE_CLIENTS = 20;
    private static final Map<String, String> TLS = Map.of(
            "PGSSLMODE",
            "server_tls_sslmode",
            "PGSSLROOTCERT",
            "server_tls_ca_file",
            "PGSSLCERT",
            "server_tls_cert_file",
            "PGSSLKEY",
            "server_tls_key_file");

    /** By name. */
    Map<String, String> on(PgBouncerHost host) {
        Map<String, String> libpq = new HashMap<>(server.libpqEnvironment());
        libpq.putIfAbsent("PGSSLMODE", "prefer");
        libpq.remove("PGSSLROOTCERT", "system");
        List<String> more = new ArrayList<>(host.ownSettings());
        TLS.forEach((variable, setting) ->
                Optional.ofNullable(libpq.get(variable)).ifPresent(value -> more.add(setting + " = " + value)));
        if (!sessionSettings.isEmpty()) {
            // The usual "discard all" would undo the settings, and takes no statement after it.
            more.add(
                    "server_reset_query = close all; reset session authorization; reset all; deallocate all; unlisten *; select pg_advisory_unlock_all(); discard temp; "
                            + setUp());
        }
        // A client that leaves is still counted for a moment, and in slices its successor has come by then.
        String settings = Resources.text(PgBouncerFiles.class, SETTINGS)
                .formatted(
                        NAME,
                        connectionString(libpq),
                        port,
                        host.folder(),
                        spec.mode(),
                        spec.size(),
                        2 * clients + SPARE_CLIENTS);
        return Map.of(
                SETTINGS,
                settings + String.join("\n", more) + "\n",
                "users",
                "\"" + NAME + "\" \"" + password + "\"\n");
    }

    private String connectionString(Map<String, String> libpq) {
        Map<String, String> parts =
                new TreeMap<>(Map.of("connect_query", setUp(), "password", server.password(), "user", server.user()));
        Map.of("host", "PGHOST", "port", "PGPORT", "dbname", "PGDATABASE")
                .forEach((name, variable) -> parts.put(name, libpq.getOrDefault(variable, "")));
        parts.values().removeIf(String::isEmpty);
        parts.forEach((name, value) -> {
            if (value.contains("\n") || value.contains("\r")) {
                throw new SetupException("pooler: PgBouncer's configuration cannot hold the line break in the "
                        + (name.equals("connect_query") ? "server's settings" : name) + ".");
            }
        });
        return parts.entrySet().stream()
                .map(part -> part.getKey() + "='" + part.getValue().replace("'", "''") + "'")
                .collect(Collectors.joining(" "));
    }

    private String setUp() {
        return sessionSettings.entrySet().stream()
                .map(setting -> "select set_config(" + SqlText.literal(setting.getKey()) + ", "
                        + SqlText.literal(setting.getValue()) + ", false);")
                .collect(Collectors.joining(" "));
    }
}
