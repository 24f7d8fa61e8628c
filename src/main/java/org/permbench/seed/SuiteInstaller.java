package org.permbench.seed;

import java.sql.SQLException;
import java.time.Duration;
import org.permbench.client.Session;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.plan.Variant;
import org.permbench.script.SqlText;
import org.permbench.settings.Protocol;
import org.permbench.suite.Installation;

/** Puts a suite into a new database: the role, extensions, engine, set-up and preparation. */
public final class SuiteInstaller {
    private final VariantDatabase database;
    private final Variant variant;

    public SuiteInstaller(VariantDatabase database) {
        this.database = database;
        this.variant = database.variant();
    }

    public void install() {
        database.settleRole();
        Installation installation = variant.suite().installation();
        if (variant.choice().impl().isEmpty()) {
            installation.extensions().forEach(this::createExtension);
        }
        database.runner()
                .runUntouched(variant.choice().impl().map(Variant.Sql::files).orElse(installation.engine()));
        database.runner().runUntouched(installation.setup());
        database.runner().runWithVariables(installation.prepare());
    }

    private void createExtension(String name) {
        try (Session session = database.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            session.execute("create extension if not exists " + SqlText.identifier(name) + " cascade");
        } catch (SQLException e) {
            throw new SetupException(
                    "Suite " + variant.suite().name() + ", extension " + name + ": " + SqlErrors.describeInFull(e), e);
        }
    }
}
