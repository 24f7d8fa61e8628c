package org.permbench.run;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.permbench.access.IdentitySettings;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.seed.VariantDatabase;
import org.permbench.suite.Workload;
import org.permbench.verdict.Figures;

/**
 * Asks a new client of the run's own pooler who it is, before and after other clients' transactions. PgBouncer hands out the
 * server connection that was used last, so that client inherits whatever the last transaction left in its session.
 */
final class PooledIdentity {
    private final VariantDatabase database;
    private final long seed;

    /** What each watched setting was before any workload that names it had run. */
    private final Map<String, String> untouched = new TreeMap<>();

    PooledIdentity(VariantDatabase database, long seed) {
        this.database = database;
        this.seed = seed;
    }

    /** Notes the settings that a workload may change. */
    void watch(Workload workload) {
        ask(
                        workload.name(),
                        queries -> queries.settings(IdentitySettings.thatMayBeSet(
                                queries, workload.source().text())))
                .forEach(untouched::putIfAbsent);
    }

    /** Runs a watched workload once, so that a leak is found before the load. */
    void tryOnce(Workload workload, Job job) {
        try (Client client = database.loadClient(seed, 0)) {
            client.transact(job, job.feed().rows().get(0));
        }
        refuseLeak(workload.name());
    }

    /** Throws a {@link SetupException} if a new client is no longer what it was. {@code ran} names what ran since. */
    void refuseLeak(String ran) {
        if (untouched.isEmpty()) {
            return;
        }
        Map<String, String> leaked = ask(ran, queries -> queries.settings(List.copyOf(untouched.keySet())));
        leaked.entrySet().removeAll(untouched.entrySet());
        if (!leaked.isEmpty()) {
            throw new SetupException(ran
                    + ": an identity that is set for the session reached another client through the pooler. A client that set nothing found "
                    + leaked.entrySet().stream()
                            .map(setting -> setting.getKey() + " = " + Figures.line(setting.getValue()))
                            .collect(Collectors.joining(", "))
                    + ". Between begin and commit, use set local, or set_config(name, value, true).");
        }
    }

    private interface Question {
        Map<String, String> ask(Queries queries) throws SQLException;
    }

    private Map<String, String> ask(String about, Question question) {
        try (Client client = database.loadClient(seed, 0)) {
            return client.session().watched(() -> question.ask(client.session().queries()));
        } catch (SQLException e) {
            throw new SetupException(about + ": cannot tell what it leaves in the pool: " + SqlErrors.describe(e), e);
        }
    }
}
