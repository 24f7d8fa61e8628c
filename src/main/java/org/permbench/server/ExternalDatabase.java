package org.permbench.server;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.permbench.cleanup.CreatedObjects;
import org.permbench.cleanup.Lifetime;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.Token;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;
import org.postgresql.util.PSQLException;

/** A new database on someone else's server, or one of theirs in which nothing is created or dropped. */
final class ExternalDatabase implements Database {
    private static final int CREATE_SECONDS = 50;
    private static final int DROP_SECONDS = 15;
    private static final int ROLE_STEM_LENGTH = 40;

    private final ExternalAddress address;
    private final DatabaseRequest request;
    private final String token = Token.unique();
    private final String name = "permbench_" + token;
    private final CreatedObjects created = new CreatedObjects(RunFolder.get().resolve(CreatedObjects.PREFIX + token));
    private final Map<String, String> roles = new ConcurrentHashMap<>();
    private final Endpoint home;
    private final Endpoint owner;
    private final Lifetime lifetime;
    private final ServerInfo info;

    ExternalDatabase(ExternalAddress address, DatabaseRequest request) throws IOException, SQLException {
        this.address = address;
        this.request = request;
        home = address.endpoint(Map.of());
        Endpoint configured = address.endpoint(request.settings());
        owner = request.existing() ? configured : configured.in(name);
        try (Connection connection = connect(home)) {
            if (!request.existing()) {
                CreatedObjects.settleDeadRuns(connection, home.address());
            }
            FreeConnections.require(connection, request);
            trySettings(connection);
        }
        lifetime = new Lifetime(this::drop, request.keep());
        info = lifetime.begin(this::create);
    }

    @Override
    public Endpoint owner() {
        return owner;
    }

    /** Another role's password comes from the password file. */
    @Override
    public Endpoint login(String role) {
        return owner.as(role, address.passwordOf(role));
    }

    @Override
    public String createRole(String wanted) {
        if (request.existing()) {
            throw new SetupException("Cannot create the role " + wanted + ": with an existing database, permbench"
                    + " creates nothing. Name a role that the server has.");
        }
        return roles.computeIfAbsent(wanted, key -> {
            String stem = wanted.replaceAll("\\W", "_");
            stem = stem.substring(0, Math.min(stem.length(), ROLE_STEM_LENGTH));
            String role = stem + "_" + Token.unique();
            try {
                return lifetime.extend(() -> grant(role));
            } catch (IOException | SQLException e) {
                String reason = e instanceof SQLException refusal ? SqlErrors.reason(refusal) : e.getMessage();
                throw new SetupException(
                        "Cannot create a role for " + wanted + " as " + home + ": " + reason + ". It takes CREATEROLE.",
                        e);
            }
        });
    }

    @Override
    public boolean managed() {
        return false;
    }

    @Override
    public ServerInfo info() {
        return info;
    }

    @Override
    public Optional<String> causeOfDeath() {
        return Optional.empty();
    }

    @Override
    public String keptAt() {
        StringBuilder drops = new StringBuilder("drop database " + name);
        roles.values().forEach(role -> drops.append("; drop role ").append(SqlText.identifier(role)));
        return request.existing() ? owner.toString() : owner + " (to remove it: " + drops + ")";
    }

    @Override
    public void close() {
        lifetime.end();
    }

    private void trySettings(Connection connection) {
        request.settings().forEach((setting, value) -> {
            try {
                new Queries(connection).set(setting, value);
            } catch (SQLException e) {
                throw new SetupException(
                        "set." + setting + ": " + SqlErrors.reason(e)
                                + ". On an external server, permbench can change only"
                                + " what its user may set for a session.",
                        e);
            }
        });
    }

    private ServerInfo create() throws IOException, SQLException {
        if (!request.existing()) {
            try (Connection connection = connect(home)) {
                created.add(home.address() + "\n" + name);
                new Queries(connection).run("create database " + name + " template template0");
            } catch (SQLException e) {
                if (e instanceof PSQLException refusal && refusal.getServerErrorMessage() != null) {
                    // The server said no, so there is nothing to drop. A standby would refuse that too.
                    Files.delete(created.file());
                }
                throw new SetupException(
                        "Cannot create a database as " + home + ": " + SqlErrors.reason(e)
                                + ". It takes CREATEDB, on a primary.",
                        e);
            }
        }
        try (Connection connection = connect(owner)) {
            ServerInfo read = ServerInfo.read(connection, "external", request, 0, 0);
            if (request.keep()) {
                Files.deleteIfExists(created.file());
            }
            return read;
        }
    }

    private String grant(String role) throws IOException, SQLException {
        if (!request.keep()) {
            created.add(role);
        }
        try (Connection connection = home.connectWithin(CREATE_SECONDS)) {
            String quoted = SqlText.identifier(role);
            new Queries(connection).run("create role " + quoted + " nologin; grant " + quoted + " to current_user");
        }
        return role;
    }

    private void drop() throws IOException {
        if (!Files.exists(created.file())) {
            return;
        }
        try (Connection connection =
                home.connect(Map.of("loginTimeout", "5", "socketTimeout", Integer.toString(DROP_SECONDS)))) {
            created.settle(connection);
        } catch (SQLException e) {
            throw new IOException(
                    "could not drop " + created.describe() + ": " + SqlErrors.reason(e)
                            + ". The next run on that server tries again.",
                    e);
        }
    }

    private static Connection connect(Endpoint endpoint) {
        try {
            return endpoint.connectWithin(CREATE_SECONDS);
        } catch (SQLException e) {
            String hint = endpoint.password().isEmpty() && SqlErrors.reason(e).contains("password")
                    ? " Give the password in url, PGPASSWORD or ~/.pgpass."
                    : "";
            throw new SetupException("Cannot connect to " + endpoint + ": " + SqlErrors.reason(e) + "." + hint, e);
        }
    }
}
