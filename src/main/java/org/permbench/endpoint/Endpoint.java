package org.permbench.endpoint;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.permbench.jdbc.Queries;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** Where and as whom to connect. Only {@link #password} and {@link #libpqEnvironment} give the password away. */
public final class Endpoint {
    /**
     * In JDK 17 one connect or read with a timeout leaves a socket non-blocking for good, at two more system calls for
     * each read. The login timeout bounds a connection attempt from another thread, and has no such cost.
     */
    private static final Map<String, String> DEFAULTS = Map.of(
            "connectTimeout", "0", "sslResponseTimeout", "0", "loginTimeout", "20", "ApplicationName", "permbench");

    private final String host;
    private final int port;
    private final String database;
    private final String user;
    private final String password;
    private final Map<String, String> properties = new TreeMap<>(DEFAULTS);
    private final Map<String, String> session;

    /** @param session settings to make after logging in, as the driver or a pooler would not let them through before */
    public Endpoint(
            String host,
            int port,
            String database,
            String user,
            String password,
            Map<String, String> properties,
            Map<String, String> session) {
        this.host = host;
        this.port = port;
        this.database = database;
        this.user = user;
        this.password = password;
        this.properties.putAll(properties);
        this.session = session;
    }

    /** Connects. These driver properties win over the endpoint's own, except that {@code options} are joined. */
    public Connection connect(Map<String, String> driverProperties) throws SQLException {
        Properties all = new Properties();
        all.putAll(properties);
        all.putAll(driverProperties);
        if (properties.containsKey("options") && driverProperties.containsKey("options")) {
            all.put("options", properties.get("options") + " " + driverProperties.get("options"));
        }
        all.put("user", user);
        all.put("password", password);
        Connection connection = Objects.requireNonNull(new Driver().connect(bareUrl(), all));
        try {
            Map<String, String> reported = connection.unwrap(PGConnection.class).getParameterStatuses();
            for (Map.Entry<String, String> setting : session.entrySet()) {
                if (!setting.getValue().equals(reported.get(setting.getKey()))) {
                    new Queries(connection).set(setting.getKey(), setting.getValue());
                }
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** All that DriverManager needs besides the user and the password. */
    public String jdbcUrl() {
        return properties.entrySet().stream()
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

    /** The variables that take pgbench or psql to the same TCP address. */
    public Map<String, String> libpqEnvironment() {
        Map<String, String> variables = new TreeMap<>(
                Map.of("PGHOST", host, "PGPORT", Integer.toString(port), "PGDATABASE", database, "PGUSER", user));
        if (!password.isEmpty()) {
            variables.put("PGPASSWORD", password);
        }
        for (LibpqParameter parameter : LibpqParameter.values()) {
            String value = properties.get(parameter.property);
            if (value != null) {
                variables.put(parameter.variable, value);
            }
        }
        if (LibpqParameter.SYSTEM_TRUST.equals(properties.get("sslfactory"))) {
            variables.put("PGSSLROOTCERT", "system");
        }
        variables.merge("PGOPTIONS", options(session), (first, second) -> first + " " + second);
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

    private String bareUrl() {
        return "jdbc:postgresql://" + address() + "/" + encode(database);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
