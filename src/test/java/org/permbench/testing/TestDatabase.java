package org.permbench.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.endpoint.Endpoint;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;

/** A new database on a PostgreSQL 18 that the tests of one JVM share. Its owner is no superuser. */
public final class TestDatabase implements AutoCloseable {
    /** Owns the database, and may switch to {@link #UNPRIVILEGED}. */
    public static final String OWNER = "owner";

    /** A role without any grant. */
    public static final String UNPRIVILEGED = "authenticated";

    private static final AtomicInteger NUMBERS = new AtomicInteger();
    private static final Endpoint SERVER = start();

    private final String name = "test_" + NUMBERS.incrementAndGet();
    private final Connection connection;

    public TestDatabase() throws SQLException {
        administer(SERVER, "create database " + name + " owner " + OWNER);
        connection = connect();
    }

    /** Installs the bundled engines of these names, as the owner. */
    public static TestDatabase withEngines(String... engines) throws SQLException, IOException {
        TestDatabase database = new TestDatabase();
        for (String engine : engines) {
            try (Stream<Path> files = Files.list(Path.of("engines", engine))) {
                for (Path file : files.filter(f -> f.toString().endsWith(".sql"))
                        .sorted()
                        .toList()) {
                    database.execute(Files.readString(file));
                }
            }
        }
        return database;
    }

    /** The JDBC URL of this database, logging in as the owner. */
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + SERVER.libpqEnvironment().get("PGPORT") + "/" + name + "?user=" + OWNER;
    }

    /** A further connection as the owner, which the caller closes. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url());
    }

    /** Sends the text byte for byte, as one request, on a connection of its own. */
    public void execute(String sql) throws SQLException {
        try (Connection simple = DriverManager.getConnection(url() + "&preferQueryMode=simple");
                Statement statement = simple.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** The first column as text, on one lasting connection. Each {@code ?} takes an argument of inferred type. */
    public List<@Nullable String> column(String sql, @Nullable Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i] == null ? null : arguments[i].toString(), Types.OTHER);
            }
            List<@Nullable String> values = new ArrayList<>();
            if (statement.execute()) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        values.add(rows.getString(1));
                    }
                }
            }
            return values;
        }
    }

    /** As {@link #column}, for the first row alone. */
    public @Nullable String value(String sql, @Nullable Object... arguments) throws SQLException {
        return column(sql, arguments).get(0);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        administer(SERVER, "drop database " + name + " with (force)");
    }

    /** The server stops when the JVM exits. Only its superuser needs a password. */
    private static Endpoint start() {
        Map<String, String> settings = Map.of("synchronous_commit", "off", "client_min_messages", "notice");
        Endpoint server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(settings, 200, false, false))
                .owner();
        try {
            administer(server, """
                    do $$ begin
                      execute format(
                        'copy (values (%L), (%L)) to %L',
                        'host all postgres 127.0.0.1/32 password', 'host all all 127.0.0.1/32 trust',
                        current_setting('hba_file'));
                      perform pg_reload_conf();
                    end $$""");
            administer(
                    server,
                    "create role " + UNPRIVILEGED + "; create role " + OWNER + " login noinherit in role "
                            + UNPRIVILEGED);
            return server;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void administer(Endpoint server, String sql) throws SQLException {
        try (Connection admin = server.connect(Map.of());
                Statement statement = admin.createStatement()) {
            statement.execute(sql);
        }
    }
}
