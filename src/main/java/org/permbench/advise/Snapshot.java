package org.permbench.advise;

import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.permbench.client.Session;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.policy.PolicyCatalog;
import org.permbench.seed.Seeder;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;

/**
 * The suite's database after the seed of its first phase and of each that has workloads, with some changes or none. Nothing ever writes
 * to it: whatever may, gets a copy.
 */
record Snapshot(DatabaseCopies copies, Map<String, VariantDatabase> byPhase) implements AutoCloseable {
    VariantDatabase of(String phase) {
        return Objects.requireNonNull(byPhase.get(phase));
    }

    /** The caller closes it. */
    VariantDatabase copy(String phase) {
        return copies.of(of(phase));
    }

    /** A new snapshot. It throws what the server says against the patch. */
    Snapshot patched(List<SourceFile> patch) {
        Snapshot patched = new Snapshot(copies, new LinkedHashMap<>());
        try {
            for (String phase : byPhase.keySet()) {
                patched.byPhase.put(phase, copy(phase));
                new Seeder(patched.of(phase)).apply(patch);
            }
            return patched;
        } catch (RuntimeException e) {
            patched.close();
            throw e;
        }
    }

    /** Work on a connection of the owner. */
    interface Reading<T> {
        T from(Queries owner, PolicyCatalog catalog) throws SQLException;
    }

    /** Reads a phase's catalog, and lends it with the transaction, which is rolled back. */
    <T> T read(String phase, Reading<T> reading) {
        try (Session session = of(phase).asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            session.execute("begin");
            return reading.from(session.queries(), PolicyCatalog.read(session.queries(), role()));
        } catch (SQLException e) {
            throw new SetupException("Cannot read the catalog: " + SqlErrors.describe(e), e);
        }
    }

    /** The tested role's real name. */
    String role() {
        return byPhase.values().iterator().next().variables().getOrDefault("role", "");
    }

    @Override
    public void close() {
        byPhase.values().forEach(VariantDatabase::close);
    }
}
