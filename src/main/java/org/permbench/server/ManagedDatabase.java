package org.permbench.server;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.permbench.cleanup.Lifetime;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;

/** The one database of a server that was started for it. */
final class ManagedDatabase implements Database {
    static final String OWNER = "postgres";

    private static final String NAME = "permbench";
    private static final int PATIENCE_SECONDS = 60;
    private static final String DUPLICATE_OBJECT = "42710";

    private final ManagedServer server;
    private final Lifetime lifetime;
    private final Endpoint owner;
    private final ServerInfo info;
    private final Map<String, Endpoint> logins = new ConcurrentHashMap<>();

    private ManagedDatabase(ManagedServer server, Lifetime lifetime, String kind, DatabaseRequest request)
            throws IOException, SQLException {
        this.server = server;
        this.lifetime = lifetime;
        Map<String, String> settings = ManagedSettings.of(request);
        ManagedServer.Started started = server.start(settings);
        // The driver would otherwise impose the JVM's zone.
        Endpoint first = started.superuser(Map.of("TimeZone", settings.getOrDefault("timezone", "UTC")));
        try (Connection connection = first.connectWithin(PATIENCE_SECONDS)) {
            FreeConnections.require(connection, request);
            new Queries(connection).run("create database " + NAME);
            if (!kind.equals("container")) {
                // The password is long and random, so stretching it would only add milliseconds to every connection.
                new Queries(connection)
                        .run(
                                "begin; select set_config(name, '1', true) from pg_settings where name = 'scram_iterations'; alter role "
                                        + OWNER + " password '" + first.password() + "'; commit");
            }
            info = ServerInfo.read(
                    connection,
                    kind,
                    kind.equals("container") ? "TCP through a published port" : "TCP",
                    request,
                    started.cpus(),
                    started.memoryBytes());
        }
        owner = first.in(NAME);
    }

    static Database open(ManagedServer server, String kind, DatabaseRequest request) throws IOException, SQLException {

        Lifetime lifetime = new Lifetime(server::remove, request.keep());
        return lifetime.begin(() -> new ManagedDatabase(server, lifetime, kind, request));
    }

    @Override
    public Endpoint owner() {
        return owner;
    }

    /** The role gets the server's password. With trust instead, any user of this machine could log in. */
    @Override
    public Endpoint login(String role) {
        return logins.computeIfAbsent(role, name -> {
            try (Connection connection = owner.connectWithin(PATIENCE_SECONDS)) {
                new Queries(connection)
                        .run("alter role " + SqlText.identifier(name) + " password '" + owner.password() + "'");
                return owner.as(name, owner.password());
            } catch (SQLException e) {
                throw new SetupException("Cannot log in as " + name + ": " + SqlErrors.reason(e) + ".", e);
            }
        });
    }

    @Override
    public String createRole(String wanted) {
        try (Connection connection = owner.connectWithin(PATIENCE_SECONDS)) {
            new Queries(connection).run("create role " + SqlText.identifier(wanted) + " nologin");
        } catch (SQLException e) {
            if (!DUPLICATE_OBJECT.equals(e.getSQLState())) {
                throw new SetupException("Cannot create the role " + wanted + ": " + SqlErrors.reason(e) + ".", e);
            }
        }
        return wanted;
    }

    @Override
    public String ownerRole() {
        return OWNER;
    }

    @Override
    public boolean managed() {
        return true;
    }

    @Override
    public ServerInfo info() {
        return info;
    }

    @Override
    public Optional<String> causeOfDeath() {
        return lifetime.ended() ? Optional.empty() : server.causeOfDeath();
    }

    @Override
    public String keptAt() {
        return server.keptAt(NAME);
    }

    @Override
    public void close() {
        lifetime.end();
    }
}
