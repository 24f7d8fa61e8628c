package org.permbench.endpoint;

import java.io.Serializable;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.newsclub.net.unix.AFUNIXSocketFactory;
import org.postgresql.Driver;

/** Where and as whom to connect. Only {@link #password} and {@link #libpqEnvironment} give the password away. */
public final class Endpoint implements Serializable {
    private static final long serialVersionUID = 1L;

    /**
     * In JDK 17 one connect or read with a timeout leaves a socket non-blocking for good, at two more system calls for
     * each read. The login timeout bounds a connection attempt from another thread, and has no such cost.
     */
    private static final Map<String, String> DEFAULTS = Map.of(
            "connectTimeout",
            "0",
            "sslResponseTimeout",
            "0",
            "loginTimeout",
            "20",
            "ApplicationName",
            "permbench",
            // Otherwise the driver sets the name with a statement, and leaves prepared statements in a pooler's
            // sessions.
            "assumeMinServerVersion",
            "10",
            "prepareThreshold",
            "0");

    private final String host;
    private final int port;
    private final String database;
    private final String user;
    private final String password;
    private final Map<String, String> properties;
    private final SessionSettings session;

    /** A host that starts with a slash is the folder of a Unix socket. */
    public Endpoint(
            String host,
            int port,
            String database,
            String user,
            String password,
            Map<String, String> properties,
            SessionSettings session) {
        this.host = host;
        this.port = port;
        this.database = database;
        this.user = user;
        this.password = password;
        this.properties = Map.copyOf(properties);
        this.session = session;
    }

    /** Connects. These driver properties win over the endpoint's own, except that {@code options} are joined. */
    public Connection connect(Map<String, String> driverProperties) throws SQLException {
        if (properties.containsKey("prepareThreshold")
                && !driverProperties.getOrDefault("prepareThreshold", "0").equals("0")) {
            throw new SQLException(
                    "the URL's prepareThreshold=0 rules out the protocols prepared and pipeline. Leave out one or the other");
        }
        Properties all = new Properties();
        all.putAll(withDefaults());
        driverProperties.forEach((name, value) ->
                all.merge(name, value, (own, given) -> name.equals("options") ? own + " " + given : given));
        if (session.readOnly() && !session.pooled()) {
            all.merge(
                    "options",
                    options(Map.of(SessionSettings.READ_ONLY, "on")),
                    (first, second) -> first + " " + second);
        }
        all.put("user", user);
        all.put("password", password);
        Connection connection = Objects.requireNonNull(new Driver().connect(bareUrl(), all));
        try {
            return session.apply(connection);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** All that DriverManager needs besides the user and the password. */
    public String jdbcUrl() {
        return withDefaults().entrySet().stream()
                .map(property -> property.getKey() + "=" + encode(property.getValue()))
                .collect(Collectors.joining("&", bareUrl() + "?", ""));
    }

    public String user() {
        return user;
    }

    /** Empty if there is none. */
    public String password() {
        return password;
    }

    /** The variables that take pgbench or psql to the same address. */
    public Map<String, String> libpqEnvironment() {
        Map<String, String> variables = new TreeMap<>(
                Map.of("PGHOST", host, "PGPORT", Integer.toString(port), "PGDATABASE", database, "PGUSER", user));
        if (!password.isEmpty()) {
            variables.put("PGPASSWORD", password);
        }
        for (LibpqParameter parameter : LibpqParameter.values()) {
            String value = withDefaults().get(parameter.property);
            if (value != null) {
                variables.put(parameter.variable, value);
            }
        }
        if (LibpqParameter.SYSTEM_TRUST.equals(properties.get("sslfactory"))) {
            variables.put("PGSSLROOTCERT", "system");
        }
        variables.merge("PGOPTIONS", options(session.values()), (first, second) -> first + " " + second);
        return variables;
    }

    @Override
    public String toString() {
        return user + "@" + address() + "/" + database;
    }

    /** For housekeeping, which must not wait for ever on a server that has stopped answering. */
    public Connection connectWithin(int seconds) throws SQLException {
        return connect(Map.of("socketTimeout", Integer.toString(seconds)));
    }

    public Endpoint as(String otherUser, String otherPassword) {
        return new Endpoint(host, port, database, otherUser, otherPassword, properties, session);
    }

    public Endpoint in(String otherDatabase) {
        return new Endpoint(host, port, otherDatabase, user, password, properties, session);
    }

    /** The same, under this {@code application_name}. */
    public Endpoint named(String application) {
        Map<String, String> all = new TreeMap<>(properties);
        all.put("ApplicationName", application);
        return new Endpoint(host, port, database, user, password, all, session);
    }

    /** The same, with every transaction read-only. */
    public Endpoint readOnly() {
        return new Endpoint(
                host,
                port,
                database,
                user,
                password,
                properties,
                new SessionSettings(session.values(), session.pooled(), true));
    }

    /** The {@code application_name} of its connections. */
    public String application() {
        return withDefaults().getOrDefault("ApplicationName", "");
    }

    /** Whether others use the same sessions of the server. */
    public boolean isPooled() {
        return session.pooled();
    }

    public boolean isUnixSocket() {
        return host.startsWith("/");
    }

    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Settings in the form of the start-up parameter {@code options}. */
    static String options(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(setting ->
                        "-c " + setting.getKey() + "=" + setting.getValue().replaceAll("[\\\\\\s]", "\\\\$0"))
                .collect(Collectors.joining(" "));
    }

    private Map<String, String> withDefaults() {
        Map<String, String> all = new TreeMap<>(DEFAULTS);
        all.putAll(properties);
        if (isUnixSocket()) {
            // As libpq, which never encrypts on a socket.
            all.putAll(Map.of(
                    "socketFactory",
                    AFUNIXSocketFactory.FactoryArg.class.getName(),
                    "socketFactoryArg",
                    host + "/.s.PGSQL." + port,
                    "sslmode",
                    "disable",
                    "sslNegotiation",
                    "postgres",
                    "gssEncMode",
                    "disable"));
        }
        return all;
    }

    private String bareUrl() {
        return "jdbc:postgresql://" + (isUnixSocket() ? "localhost:" + port : address()) + "/" + encode(database);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
