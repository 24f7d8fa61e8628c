package org.permbench.run;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.diagnose.PlanAdvice;
import org.permbench.diagnose.RlsGuard;
import org.permbench.input.SetupException;
import org.permbench.load.Client;
import org.permbench.load.Job;
import org.permbench.load.Session;
import org.permbench.script.Value;
import org.permbench.seed.Site;
import org.permbench.settings.Protocol;
import org.permbench.suite.Access;
import org.permbench.suite.Answer;
import org.permbench.suite.Workload;

/** Before a workload is first timed: proves that row level security is in force, and explains the main statement. */
final class Inspection {
    private final Site site;
    private final Journal journal;
    private final Access access;
    private final long seed;
    private final Set<String> inspected = new HashSet<>();
    private @Nullable RlsGuard guard;

    Inspection(Site site, Journal journal, long seed) {
        this.site = site;
        this.journal = journal;
        this.access = site.variant().suite().access();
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
        site.doing("inspecting " + workload.name());
        String text = site.retarget(workload.source().text());
        List<Value> row = job.feed().rows().get(0);
        if (!access.protectedTables().isEmpty()) {
            RlsGuard proven = guard();
            use(
                    site.protocol(),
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
            try (Session owner = site.asOwner(Protocol.EXTENDED, site.timeout())) {
                bound = owner.watched(() -> RlsGuard.requireBinding(
                        owner.connection(),
                        site.variables().getOrDefault("role", ""),
                        access.protectedTables(),
                        access.strangerMayRead()));
            } catch (SQLException e) {
                throw new SetupException("Cannot read the catalog: " + e.getMessage(), e);
            }
            Optional<Job> stranger = access.stranger()
                    .map(script -> site.jobs().of("stranger", script, Optional.empty(), Answer.DEFAULT));
            use(
                    site.protocol() == Protocol.PIPELINE ? Protocol.EXTENDED : site.protocol(),
                    "the stranger's view",
                    client -> journal.warnings.addAll(bound.requireStrangerSeesNothing(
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
            statement = client.rehearse(job, row);
        } catch (SQLException e) {
            return; // The load will report it.
        }
        if (statement.isPresent()) {
            session.watched(() -> {
                if (access.protectedTables().isEmpty()) {
                    RlsGuard.notice(session.connection(), text)
                            .ifPresent(notice -> journal.warnings.add(job.name() + ": " + notice));
                }
                PlanAdvice.explain(session.connection(), job.name(), phase, statement.get())
                        .ifPresent(journal.plans::add);
                return statement;
            });
        }
    }

    private interface Use {
        void accept(Client client) throws SQLException;
    }

    /** Lends a new client, within the timeout. */
    private void use(Protocol protocol, String what, Use use) {
        try (Client client = site.client(protocol, seed, 0)) {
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
