package org.permbench.endpoint;

import java.nio.file.Files;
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
            "host",
            "PGHOST",
            "port",
            "PGPORT",
            "dbname",
            "PGDATABASE",
            "user",
            "PGUSER",
            "password",
            "PGPASSWORD",
            "passfile",
            "PGPASSFILE",
            "target_session_attrs",
            "PGTARGETSESSIONATTRS");

    private final Map<String, String> properties = new HashMap<>();
    private final String host;
    private final int port;
    private final String user;
    private final String database;
    private final @Nullable String password;
    private final PasswordFile passwordFile;
    private final TargetSession target;

    public ExternalAddress(@Nullable String url, Map<String, String> environment) {
        VARIABLES.forEach((name, variable) -> properties.put(name, environment.getOrDefault(variable, "")));
        for (LibpqParameter parameter : LibpqParameter.values()) {
            properties.put(parameter.property, environment.getOrDefault(parameter.variable, ""));
        }
        properties.values().removeIf(String::isEmpty);
        UrlParameters.refuseUnsupported(environment);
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
        host = take("host", "localhost").replaceFirst("(?<=.)/+$", "");
        if (!host.matches("[\\w.:%-]+|/[^,]*")) {
            throw new SetupException(
                    "The host in url or PGHOST must be one name or address, such as localhost, or the folder of a Unix socket, such as /var/run/postgresql.");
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
        target = TargetSession.of(take("target_session_attrs", "any"));
        properties.putIfAbsent("ApplicationName", take("fallback_application_name", "permbench"));
        settleVerification(home, url != null && url.strip().startsWith("jdbc:"));
    }

    /** The URL's own database, as it says and with nothing set: for looking around, and for creating and dropping. */
    public Endpoint home() {
        return new Endpoint(host, port, database, user, passwordOf(user), properties, SessionSettings.of(Map.of()));
    }

    /**
     * The URL's own database, in sessions that are ours alone.
     *
     * @param atStart the settings to send when logging in
     * @param settings all of the run's, of which those that the driver overrides are made afterwards
     */
    public Endpoint endpoint(Map<String, String> atStart, Map<String, String> settings) {
        Map<String, String> all = forWork();
        if (!atStart.isEmpty()) {
            all.merge("options", Endpoint.options(atStart), (first, second) -> first + " " + second);
        }
        Map<String, String> session = new TreeMap<>(Map.of(
                "TimeZone",
                settings.getOrDefault("TimeZone", "UTC"),
                "client_min_messages",
                settings.getOrDefault("client_min_messages", "warning")));
        return new Endpoint(host, port, database, user, passwordOf(user), all, SessionSettings.of(session));
    }

    /** The URL's own database behind a pooler, with these settings in every transaction. */
    public Endpoint pooled(Map<String, String> settings) {
        Map<String, String> local = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        local.put("TimeZone", "UTC");
        local.putAll(settings);
        return new Endpoint(
                host, port, database, user, passwordOf(user), forWork(), new SessionSettings(local, true, false));
    }

    /** Refuses a server that {@code target_session_attrs} rules out. */
    public void requireTarget(boolean standby, boolean readOnly) {
        target.require(standby, readOnly);
    }

    public String passwordOf(String role) {
        if (role.equals(user) && password != null) {
            return password;
        }
        String found = passwordFile.find(host, port, database, role);
        // libpq looks for its usual socket under this name.
        return found.isEmpty() && host.startsWith("/") ? passwordFile.find("localhost", port, database, role) : found;
    }

    private String take(String name, String otherwise) {
        return Objects.requireNonNullElse(properties.remove(name), otherwise);
    }

    /** With a file of root certificates, libpq takes {@code require} for {@code verify-ca}. The driver does not. */
    private void settleVerification(String home, boolean jdbc) {
        if (properties.remove("sslrootcert", "system")) {
            properties.put("sslfactory", LibpqParameter.SYSTEM_TRUST);
            if (!properties.computeIfAbsent("sslmode", name -> "verify-full").equals("verify-full")) {
                throw new SetupException(
                        "sslrootcert=system needs sslmode=verify-full, as anyone can get a certificate that the system trusts.");
            }
        } else if ("require".equals(properties.get("sslmode")) && (!jdbc || properties.containsKey("sslrootcert"))) {
            String roots = properties.getOrDefault("sslrootcert", home + "/.postgresql/root.crt");
            if (Files.exists(Path.of(roots))) {
                properties.putAll(Map.of("sslmode", "verify-ca", "sslrootcert", roots));
            }
        }
    }

    /** The driver would take a session that we made read-only for a standby's. The first connection has checked the kind. */
    private Map<String, String> forWork() {
        Map<String, String> all = new HashMap<>(properties);
        all.remove("targetServerType");
        return all;
    }
}
