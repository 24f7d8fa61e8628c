package org.permbench.endpoint;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;

/** An external server as libpq would find it: by the URL, then the PG* variables, then the password file. */
public final class ExternalAddress {
    private static final Map<String, String> VARIABLES = Map.of(
            "host", "PGHOST",
            "port", "PGPORT",
            "dbname", "PGDATABASE",
            "user", "PGUSER",
            "password", "PGPASSWORD",
            "passfile", "PGPASSFILE");

    private final Map<String, String> properties = new HashMap<>();
    private final String host;
    private final int port;
    private final String user;
    private final String database;
    private final @Nullable String password;
    private final PasswordFile passwordFile;

    public ExternalAddress(@Nullable String url, Map<String, String> environment) {
        VARIABLES.forEach((name, variable) -> properties.put(name, environment.getOrDefault(variable, "")));
        for (LibpqParameter parameter : LibpqParameter.values()) {
            properties.put(parameter.property, environment.getOrDefault(parameter.variable, ""));
        }
        properties.values().removeIf(String::isEmpty);
        if (url != null) {
            properties.putAll(ConnectionUrl.parse(url));
        } else if (!properties.containsKey("host")
                && !properties.containsKey("port")
                && !properties.containsKey("dbname")) {
            throw new SetupException("server=external: say which, with url or with PGHOST, PGPORT and PGDATABASE.");
        }
        if (properties.containsKey("service") || (url == null && environment.containsKey("PGSERVICE"))) {
            throw new SetupException("Connection services are not read. Name the server with url, or unset PGSERVICE.");
        }
        host = take("host", "localhost");
        if (!host.matches("[\\w.:%-]+")) {
            throw new SetupException("The host in url or PGHOST must be one name or address, such as localhost:"
                    + " permbench connects over TCP, not over a Unix socket.");
        }
        String number = take("port", "5432");
        port = number.matches("\\d{1,5}") ? Integer.parseInt(number) : 0;
        if (port < 1 || port > 65535) {
            throw new SetupException("The port in url or PGPORT must be a number from 1 to 65535.");
        }
        user = take("user", System.getProperty("user.name"));
        database = take("dbname", user);
        password = properties.remove("password");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        passwordFile = new PasswordFile(Path.of(take("passfile", home + "/.pgpass")));
        if (properties.remove("sslrootcert", "system")) {
            properties.put("sslfactory", LibpqParameter.SYSTEM_TRUST);
            properties.putIfAbsent("sslmode", "verify-full");
        }
    }

    /** The URL's own database, with these settings in every session. */
    public Endpoint endpoint(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(properties);
        if (!settings.isEmpty()) {
            all.merge("options", Endpoint.options(settings), (first, second) -> first + " " + second);
        }
        Map<String, String> session = new TreeMap<>(Map.of(
                "TimeZone", settings.getOrDefault("TimeZone", "UTC"),
                "client_min_messages", settings.getOrDefault("client_min_messages", "warning")));
        return new Endpoint(host, port, database, user, passwordOf(user), all, session);
    }

    public String passwordOf(String role) {
        return role.equals(user) && password != null ? password : passwordFile.find(host, port, database, role);
    }

    private String take(String name, String otherwise) {
        return Objects.requireNonNullElse(properties.remove(name), otherwise);
    }
}
