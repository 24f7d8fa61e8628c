package org.permbench.server;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    private final DatabaseRequest request;
    private final String token = Token.unique();
    private final String name = "permbench_" + token;
    private final CreatedObjects created = new CreatedObjects(RunFolder.get().resolve(CreatedObjects.PREFIX + token));
    private final Map<String, String> roles = new ConcurrentHashMap<>();
    private final FirstSession admin;
    private final FirstSession clients;
    private final Endpoint home;
    private final Endpoint owner;
    private final Endpoint login;
    private final Lifetime lifetime;
    private final ServerInfo info;

    /** {@code adminAddress} leads to the same server as {@code address}, which then only clients use. */
    ExternalDatabase(ExternalAddress address, Optional<ExternalAddress> adminAddress, DatabaseRequest request)
            throws IOException, SQLException {
        this.request = request;
        home = adminAddress.orElse(address).home();
        try (Connection connection = connect(home)) {
            admin = FirstSession.read(adminAddress.orElse(address), connection);
            clients = adminAddress.isPresent() ? sameServer(address) : admin;
            if (!request.existing()) {
                CreatedObjects.settleDeadRuns(connection, home.address());
            }
            // How many connections a pooler's clients take on the server is the pooler's business.
            if (!clients.pooled()) {
                FreeConnections.require(connection, request);
            }
            withSettings(connection, List.of());
        }
        login = request.existing() ? clients.existing(request.settings()) : clients.created(name, request.settings());
        owner = !request.existing()
                ? admin.created(name, request.settings())
                : adminAddress.isPresent() && !admin.pooled()
                        ? admin.existing(request.settings()).in(clients.database())
                        : admin.existing(request.settings());
        lifetime = new Lifetime(this::drop, request.keep());
        info = lifetime.begin(this::create);
    }

    @Override
    public Endpoint owner() {
        return owner;
    }

    @Override
    public Endpoint defaultLogin() {
        return login;
    }

    @Override
    public boolean isBehindPooler() {
        return clients.pooled();
    }

    @Override
    public boolean isOwnerBehindPooler() {
        return admin.pooled();
    }

    @Override
    public Endpoint login(String role) {
        return clients.as(role, login);
    }

    @Override
    public String ownerRole() {
        return admin.role();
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

    private FirstSession sameServer(ExternalAddress address) throws SQLException {
        try (Connection connection = connect(address.home())) {
            FirstSession found = FirstSession.read(address, connection);
            if (!found.started().equals(admin.started())) {
                throw new SetupException("url and admin-url lead to different servers: " + address.home() + " and "
                        + home + ". admin-url must name the server behind url.");
            }
            return found;
        }
    }

    /** Makes the run's settings for one transaction, which shows that they can be made, and runs statements in it. */
    private void withSettings(Connection connection, List<String> statements) throws SQLException {
        Queries queries = new Queries(connection);
        queries.run("begin");
        request.settings().forEach((setting, value) -> {
            try {
                queries.query("select set_config(?, ?, true)", row -> true, setting, value);
            } catch (SQLException e) {
                throw new SetupException(
                        "set." + setting + ": " + SqlErrors.reason(e)
                                + ". On an external server, permbench can change only"
                                + " what its user may set for a session.",
                        e);
            }
        });
        for (String statement : statements) {
            queries.run(statement);
        }
        queries.run("commit");
    }

    private ServerInfo create() throws IOException, SQLException {
        if (!request.existing()) {
            try (Connection connection = connect(home)) {
                created.add(home.address() + "\n" + name);
                new Queries(connection).run("create database " + name + " template template0");
                if (admin.pooled() || clients.pooled()) {
                    withSettings(
                            connection,
                            request.settings().keySet().stream()
                                    .map(setting -> "alter database " + name + " set " + setting + " from current")
                                    .toList());
                }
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
        if (clients.pooled() && !request.existing()) {
            requirePoolerKnowsDatabase();
        }
        try (Connection connection = connect(owner)) {
            ServerInfo read = ServerInfo.read(
                    connection,
                    "external",
                    (login.isUnixSocket() ? "Unix socket" : "TCP") + (clients.pooled() ? " through a pooler" : ""),
                    request,
                    0,
                    0);
            if (request.keep()) {
                Files.deleteIfExists(created.file());
            }
            return read;
        }
    }

    private void requirePoolerKnowsDatabase() {
        try {
            login.connectWithin(CREATE_SECONDS).close();
        } catch (SQLException e) {
            throw new SetupException(
                    "The pooler at " + login.address() + " does not lead to the new database " + name + ": "
                            + SqlErrors.reason(e)
                            + ". Give it a fallback database (* in PgBouncer), or use a suite with database = existing.",
                    e);
        }
    }

    private String grant(String role) throws IOException, SQLException {
        if (!request.keep()) {
            created.add(role);
        }
        try (Connection connection = home.connectWithin(CREATE_SECONDS)) {
            String quoted = SqlText.identifier(role);
            Queries queries = new Queries(connection);
            // Some hosted builds crash on a grant to the keyword current_user.
            queries.run("create role " + quoted + " nologin; grant " + quoted + " to "
                    + Stream.of(queries.run("select current_user").get(0), clients.role())
                            .distinct()
                            .map(SqlText::identifier)
                            .collect(Collectors.joining(", ")));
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
