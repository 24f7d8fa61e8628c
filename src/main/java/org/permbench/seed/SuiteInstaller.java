package org.permbench.seed;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.permbench.client.Session;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.migration.Migrations;
import org.permbench.plan.Task;
import org.permbench.plan.Variant;
import org.permbench.platform.Provisions;
import org.permbench.platform.SetupSession;
import org.permbench.script.SqlText;
import org.permbench.settings.Protocol;
import org.permbench.suite.Installation;

/** Puts a suite into a new database: the platform, role, extensions, engine, set-up and preparation. */
public final class SuiteInstaller {
    private final VariantDatabase database;
    private final Variant variant;
    private final Installation installation;

    public SuiteInstaller(VariantDatabase database) {
        this.database = database;
        this.variant = database.variant();
        this.installation = variant.suite().installation();
    }

    /** Returns notes for the report: the stand-ins, the roles that were created, and files that were left out. */
    public List<String> install() {
        return install(List.of(), line -> {});
    }

    /**
     * As {@link #install()}, and refuses an {@code impl} that lacks a function which these tasks call.
     *
     * @param echo takes the text of each {@code \echo}, in the seeds too
     */
    public List<String> install(List<Task> tasks, Consumer<String> echo) {
        if (variant.suite().existingDatabase()) {
            database.settleRole();
            return List.of();
        }
        database.runner().echoTo(echo);
        try (Session session = database.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            Queries queries = new Queries(session.connection());
            String name = queries.run("select current_database()").get(0);
            Provisions provisions = new Provisions(
                    installation.platform(),
                    database.server().managed() ? Optional.of(role -> createRole(queries, role)) : Optional.empty(),
                    name);
            provisions.installPlatform(queries);
            database.settleRole();
            if (variant.choice().impl().isEmpty()) {
                installation.extensions().forEach(extension -> createExtension(extension, provisions));
            }
            database.runner()
                    .runUntouched(
                            variant.choice().impl().map(Variant.Sql::files).orElse(installation.engine()));
            EngineFunctions.require(variant, tasks, queries);
            for (Migrations migrations : installation.setup()) {
                for (SourceFile file : migrations.filled(
                        database.variables(), name, database.owner().user())) {
                    database.runner().runSetup(file, migrations.tool(), provisions);
                }
            }
            database.runner().runWithVariables(installation.prepare());
            return Stream.concat(provisions.notes(queries).stream(), leftOut()).toList();
        } catch (SQLException e) {
            throw new SetupException(
                    "Suite " + variant.suite().name() + " cannot be installed: " + SqlErrors.describeInFull(e), e);
        }
    }

    private void createRole(Queries queries, String role) throws SQLException {
        boolean login = variant.suite().access().login().equals(Optional.of(role));
        queries.run("create role " + SqlText.identifier(role) + (login ? " login" : ""));
    }

    private void createExtension(String name, Provisions provisions) {
        String sql = "create extension if not exists " + SqlText.identifier(name)
                + (installation.platform().isPresent() ? " schema extensions" : "") + " cascade";
        try (Session session = database.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            Queries queries = new Queries(session.connection());
            new SetupSession(queries, session::inTransaction, provisions, false).send("extensions", sql, queries::run);
        } catch (SQLException e) {
            throw new SetupException(
                    "Suite " + variant.suite().name() + ", extension " + name + ": "
                            + database.runner().explain(provisions, e),
                    e);
        }
    }

    private Stream<String> leftOut() {
        return installation.setup().stream().flatMap(migrations -> {
            List<String> names = migrations.leftOut().stream()
                    .filter(file -> !file.routine())
                    .map(file -> migrations.source().relativize(file.path()).toString())
                    .toList();
            return names.isEmpty()
                    ? Stream.of()
                    : Stream.of("Files in " + Folders.shortName(migrations.source()) + " did not run: " + names.get(0)
                            + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "")
                            + ". \"permbench validate\" says why.");
        });
    }
}
