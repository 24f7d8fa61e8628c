package org.permbench.run;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.access.RlsGuard;
import org.permbench.access.SurveyEffort;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.client.Session;
import org.permbench.explain.PlanAdvice;
import org.permbench.input.SetupException;
import org.permbench.result.AccessFinding;
import org.permbench.result.AccessSurvey;
import org.permbench.script.Value;
import org.permbench.seed.AccessProofs;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;
import org.permbench.suite.Access;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;

/** Before a workload is first timed: proves that row level security is in force, and explains the main statement. */
final class Inspection {
    private static final int LEAKS_IN_FULL = 3;

    private final VariantDatabase database;
    private final ResultDraft draft;
    private final Access access;
    private final long seed;
    private final Set<String> inspected = new HashSet<>();
    private @Nullable AccessProofs proofs;

    Inspection(VariantDatabase database, ResultDraft draft, long seed) {
        this.database = database;
        this.draft = draft;
        this.access = database.variant().suite().access();
        this.seed = seed;
    }

    /** A seed may have changed the policies, so all is proven anew. */
    void reset() {
        proofs = null;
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
            RlsGuard proven = prove(phase, workload, job);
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

    /** The first workload after a seed brings the survey with it. */
    private RlsGuard prove(String phase, Workload workload, Job job) {
        boolean first = proofs == null;
        AccessProofs current = proofs == null ? new AccessProofs(database) : proofs;
        proofs = current;
        use(Protocol.SIMPLE, workload.name(), client -> {
            if (current.trace(client, workload, job).withoutRls()) {
                draft.withoutRls.add(workload.name());
            }
        });
        if (first) {
            survey(current, phase, workload, job);
        }
        return current.guard();
    }

    private void survey(AccessProofs current, String phase, Workload workload, Job job) {
        List<Phase> phases = database.variant().suite().phases();
        // Until the last seed has run, a name may be that of a view which is still to come.
        if (phases.get(phases.size() - 1).name().equals(phase) && !workload.beforeSeed()) {
            current.guard().requireKnownExemptions();
        }
        Stream<Workload> neighbours = phases.stream()
                .filter(each -> each.name().equals(phase))
                .flatMap(Phase::allWorkloads)
                .filter(other -> other.beforeSeed() == workload.beforeSeed()
                        && !other.name().equals(workload.name()));
        Duration seeding = Duration.ofMillis(
                draft.seeds.isEmpty()
                        ? 0
                        : Math.round(1000
                                * Objects.requireNonNullElse(
                                        draft.seeds.get(draft.seeds.size() - 1).seconds(), 0.0)));
        AccessSurvey survey = current.survey(
                workload.beforeSeed() ? "before " + phase : phase,
                Stream.concat(Stream.of(workload), neighbours).distinct().toList(),
                Map.of(workload.name(), job),
                database.isCompared() ? SurveyEffort.compared(seeding) : SurveyEffort.single(seeding));
        draft.surveys.add(survey);
        survey.warnings().forEach(warning -> draft.warnings.add(warning.message()));
        List<AccessFinding> leaks = survey.leaks();
        if (!leaks.isEmpty()) {
            throw new SetupException(leaks.stream()
                            .limit(LEAKS_IN_FULL)
                            .map(AccessFinding::message)
                            .collect(Collectors.joining(" "))
                    + (leaks.size() <= LEAKS_IN_FULL
                            ? ""
                            : leaks.stream()
                                    .skip(LEAKS_IN_FULL)
                                    .map(leak -> leak.command() + " on " + leak.relation())
                                    .collect(Collectors.joining(", ", " Also open: ", "."))));
        }
    }

    /** All within a transaction that is rolled back. */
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
                    // A pooler would drop a session that is left inside a transaction.
                    if (client.session().inTransaction()) {
                        client.session().queries().run("rollback");
                    }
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
