package org.permbench.advise;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.permbench.client.Session;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;
import org.permbench.seed.JdbcFeederSource;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerInfo;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;

/** Copies databases on their own server. Two copies hold the same rows in the same places, even if the seed draws at random. */
final class DatabaseCopies {
    private static final int COPIES_FILES_FROM = 15;

    private final VariantDatabase home;
    private final Settings settings;
    private int made;

    /** {@code home} is the database that the server was opened with. */
    DatabaseCopies(VariantDatabase home, Settings settings) {
        this.home = home;
        this.settings = settings;
    }

    /** Nobody may be connected to the original. */
    VariantDatabase of(VariantDatabase original) {
        Database copy = home.server().managed()
                ? new Sibling("permbench_copy_" + ++made)
                // This one is on record, so that the next run drops it if this one is killed.
                : Servers.open(
                        home.variant().choice().server(),
                        new DatabaseRequest(settings.serverSettings(), 1, false, false));
        try (Session session = home.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            Queries queries = session.queries();
            String source = name(original.server());
            String target = SqlText.identifier(name(copy));
            boolean files = home.server().managed() && home.server().info().major() >= COPIES_FILES_FROM;
            queries.run("drop database if exists " + target);
            queries.run("create database " + target + " template " + SqlText.identifier(source)
                    + (files ? " strategy file_copy" : ""));
            for (String setting : queries.query(
                    Resources.text(DatabaseCopies.class, "copy-settings.sql"),
                    row -> row.getString(1),
                    source,
                    name(copy))) {
                queries.run(setting);
            }
            return new VariantDatabase(home, copy, new JdbcFeederSource());
        } catch (SQLException e) {
            copy.close();
            throw new CopyFailure("Cannot copy the database: " + SqlErrors.describeInFull(e), e);
        }
    }

    /** It ends the command, as it is no fault of a candidate. */
    static final class CopyFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        CopyFailure(String message, SQLException cause) {
            super(message, cause);
        }
    }

    private static String name(Database database) {
        return Objects.requireNonNull(database.owner().libpqEnvironment().get("PGDATABASE"));
    }

    /** A further database of a server that permbench started, which goes with that server at the latest. */
    private final class Sibling implements Database {
        private final String name;

        Sibling(String name) {
            this.name = name;
        }

        @Override
        public Endpoint owner() {
            return home.server().owner().in(name);
        }

        @Override
        public String ownerRole() {
            return home.server().ownerRole();
        }

        @Override
        public Endpoint login(String role) {
            return home.server().login(role).in(name);
        }

        @Override
        public String createRole(String wanted) {
            return home.server().createRole(wanted);
        }

        @Override
        public boolean managed() {
            return true;
        }

        @Override
        public ServerInfo info() {
            return home.server().info();
        }

        @Override
        public Optional<String> causeOfDeath() {
            return home.server().causeOfDeath();
        }

        @Override
        public String keptAt() {
            return owner().toString();
        }

        @Override
        public void close() {
            try (Session session = home.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
                session.execute("drop database if exists " + name + " with (force)");
            } catch (SQLException | SetupException stays) {
                // It takes room until the server is removed.
            }
        }
    }
}
