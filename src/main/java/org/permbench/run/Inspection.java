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
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.PolicyCycle;
import org.permbench.result.AccessFinding;
import org.permbench.result.AccessSurvey;
import org.permbench.result.PlanFinding;
import org.permbench.result.QueryPlan;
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
        explain(phase, workload, job, text);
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
            try {
                survey(current, phase, workload, job);
            } catch (SetupException e) {
                throw withCycle(e, phase, workload);
            }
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
        if (!leaks.isEmpty() && access.onLeak() == Access.OnLeak.STOP) {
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

    private void explain(String phase, Workload workload, Job job, String text) {
        WorkloadExplainer explainer = new WorkloadExplainer(database, phase, workload, job, seed);
        use(Protocol.SIMPLE, workload.name(), client -> {
            if (explainer.run(client) && access.protectedTables().isEmpty()) {
                client.session()
                        .watched(() -> RlsGuard.notice(client.session().connection(), text))
                        .ifPresent(notice -> draft.warnings.add(job.name() + ": " + notice));
            }
        });
        try {
            explainer.diagnose().ifPresent(draft.plans::add);
        } catch (SQLException | SetupException e) {
            draft.warnings.add(job.name() + ": its plan could not be read: " + SqlErrors.reason(e) + ".");
        }
    }

    /** Policies that recurse fail for everyone, so the survey is the first to meet them. */
    private SetupException withCycle(SetupException failure, String phase, Workload workload) {
        if (!(failure.getCause() instanceof SQLException cause && PolicyCycle.mayCause(cause))) {
            return failure;
        }
        try (Session owner = database.asOwner(Protocol.SIMPLE, database.timeout())) {
            owner.execute("begin");
            PolicyCatalog catalog = owner.watched(() ->
                    PolicyCatalog.read(owner.queries(), database.variables().getOrDefault("role", "")));
            owner.execute("rollback");
            Optional<PlanFinding> found = PolicyCycle.find(catalog, String.valueOf(failure.getMessage()));
            found.ifPresent(cycle -> draft.plans.add(new QueryPlan(
                    workload.name(), phase, "", "", List.of(), List.of(), List.of(cycle), List.of(), List.of())));
            return found.map(cycle -> new SetupException(failure.getMessage() + ". " + cycle.message(), cause))
                    .orElse(failure);
        } catch (SQLException e) {
            return failure;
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
