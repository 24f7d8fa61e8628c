package org.permbench.run;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.access.RlsGuard;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.client.Session;
import org.permbench.explain.PlanAdvice;
import org.permbench.input.SetupException;
import org.permbench.script.Value;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;
import org.permbench.suite.Access;
import org.permbench.suite.Answer;
import org.permbench.suite.Workload;

/** Before a workload is first timed: proves that row level security is in force, and explains the main statement. */
final class Inspection {
    private final VariantDatabase database;
    private final ResultDraft draft;
    private final Access access;
    private final long seed;
    private final Set<String> inspected = new HashSet<>();
    private @Nullable RlsGuard guard;

    Inspection(VariantDatabase database, ResultDraft draft, long seed) {
        this.database = database;
        this.draft = draft;
        this.access = database.variant().suite().access();
        this.seed = seed;
    }

    /** A seed may have changed the policies, so all is proven anew. */
    void reset() {
        guard = null;
        inspected.clear();
    }

    void inspect(String phase, Workload workload, Job job) {
        if (!inspected.add(workload.name())) {
            return;
        }
        database.doing("inspecting " + workload.name());
        String text = database.retarget(workload.source().text());
        List<Value> row = job.feed().rows().get(0);
        if (!access.protectedTables().isEmpty()) {
            RlsGuard proven = guard();
            use(
                    database.protocol(),
                    workload.name(),
                    client -> proven.requireNoLingeringIdentity(
                            client.session().connection(), workload.source().name(), text, () -> {
                                if (client.transact(job, row).isFatal()) {
                                    throw new SQLException("the connection was lost");
                                }
                            }));
        }
        use(Protocol.SIMPLE, workload.name(), client -> explain(client, phase, job, row, text));
    }

    private RlsGuard guard() {
        if (guard == null) {
            RlsGuard bound;
            try (Session owner = database.asOwner(Protocol.EXTENDED, database.timeout())) {
                bound = owner.watched(() -> RlsGuard.requireBinding(
                        owner.connection(),
                        database.variables().getOrDefault("role", ""),
                        access.protectedTables(),
                        access.strangerMayRead()));
            } catch (SQLException e) {
                throw new SetupException("Cannot read the catalog: " + e.getMessage(), e);
            }
            Optional<Job> stranger = access.stranger()
                    .map(script -> database.jobs().of("stranger", script, Optional.empty(), Answer.DEFAULT));
            use(
                    database.protocol() == Protocol.PIPELINE ? Protocol.EXTENDED : database.protocol(),
                    "the stranger's view",
                    client -> draft.warnings.addAll(bound.requireStrangerSeesNothing(
                            client.session().connection(),
                            stranger.map(job -> becoming(client, job)).orElse(null))));
            guard = bound;
        }
        return guard;
    }

    private static RlsGuard.Action becoming(Client client, Job stranger) {
        return () -> client.runInside(stranger).ifPresent(failure -> {
            throw new SetupException(failure);
        });
    }

    /** All within a transaction that ends with the connection, and so is rolled back. */
    private void explain(Client client, String phase, Job job, List<Value> row, String text) throws SQLException {
        Session session = client.session();
        Optional<String> statement;
        try {
            statement = client.runUpToMainStatement(job, row);
        } catch (SQLException e) {
            return; // The load will report it.
        }
        if (statement.isPresent()) {
            session.watched(() -> {
                if (access.protectedTables().isEmpty()) {
                    RlsGuard.notice(session.connection(), text)
                            .ifPresent(notice -> draft.warnings.add(job.name() + ": " + notice));
                }
                PlanAdvice.explain(session.connection(), job.name(), phase, statement.get())
                        .ifPresent(draft.plans::add);
                return statement;
            });
        }
    }

    private interface Use {
        void accept(Client client) throws SQLException;
    }

    /** Lends a new client, within the timeout. */
    private void use(Protocol protocol, String what, Use use) {
        try (Client client = database.client(protocol, seed, 0)) {
            try {
                client.session().watched(() -> {
                    use.accept(client);
                    return client;
                });
            } catch (SQLException | SetupException e) {
                if (!client.session().timedOut()) {
                    throw e instanceof SetupException setup
                            ? setup
                            : new SetupException(what + ": " + e.getMessage(), e);
                }
            }
            if (client.session().timedOut()) {
                throw new Fault(what + ": " + client.session().explain(new SQLException()));
            }
        }
    }
}
