package org.permbench.run;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.seed.VariantDatabase;
import org.permbench.suite.Workload;
import org.permbench.verdict.Figures;

/**
 * Runs a workload once on one client of the run's own pooler, and looks at what a second client then finds. PgBouncer hands
 * out the server connection that was used last, so the second gets the first's.
 */
final class PooledIdentity {
    private final VariantDatabase database;
    private final long seed;
    private final Set<String> tried = new HashSet<>();

    PooledIdentity(VariantDatabase database, long seed) {
        this.database = database;
        this.seed = seed;
    }

    /** Throws a {@link SetupException} if the second client has become someone else. */
    void refuseLeak(Workload workload, Job job) {
        if (!tried.add(workload.name())) {
            return;
        }
        try (Client first = database.loadClient(seed, 0);
                Client second = database.loadClient(seed, 1)) {
            Session other = second.session();
            List<String> names = other.watched(() -> other.queries()
                    .query(
                            Resources.text(PooledIdentity.class, "setting-names.sql"),
                            row -> row.getString(1),
                            workload.source().text()));
            List<String> before = values(other, names);
            first.transact(job, job.feed().rows().get(0));
            List<String> after = values(other, names);
            List<String> leaked = IntStream.range(0, names.size())
                    .filter(i -> !before.get(i).equals(after.get(i)))
                    .mapToObj(i -> names.get(i) + " = " + Figures.line(after.get(i)))
                    .sorted()
                    .toList();
            if (!leaked.isEmpty()) {
                throw new SetupException(workload.source().name()
                        + ": an identity that is set for the session reached another client through the pooler. After one client ran "
                        + workload.name() + ", a second one found " + String.join(", ", leaked)
                        + ". Between begin and commit, use set local, or set_config(name, value, true).");
            }
        } catch (SQLException e) {
            throw new SetupException(
                    workload.name() + ": cannot tell what it leaves in the pool: " + SqlErrors.describe(e), e);
        }
    }

    /** A custom setting is missing before its first local use and empty after it, which is no difference. */
    private static List<String> values(Session session, List<String> names) throws SQLException {
        return session.watched(() -> session.queries()
                .query(
                        "select coalesce(current_setting(name, true), '') from unnest(?::text[]) as name",
                        row -> row.getString(1),
                        names));
    }
}
