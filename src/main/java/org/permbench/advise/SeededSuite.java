package org.permbench.advise;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.permbench.client.Client;
import org.permbench.client.Session;
import org.permbench.client.Sessions;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.plan.Plan;
import org.permbench.plan.Task;
import org.permbench.result.PlanFinding;
import org.permbench.result.QueryPlan;
import org.permbench.run.WorkloadExplainer;
import org.permbench.seed.AccessProofs;
import org.permbench.seed.JdbcFeederSource;
import org.permbench.seed.RecordedAnswers;
import org.permbench.seed.Seeder;
import org.permbench.seed.SuiteInstaller;
import org.permbench.seed.Tables;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.ServerInfo;
import org.permbench.settings.Protocol;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;
import org.permbench.verdict.Figures;

/** A suite that is installed and seeded on a server of its own, and whose workloads give right answers. */
final class SeededSuite implements AutoCloseable {
    final Plan plan;
    final Snapshot original;

    /** The first, and those that have workloads. */
    final List<Phase> phases = new ArrayList<>();

    /** The slowest first. */
    final List<ProfiledWorkload> workloads = new ArrayList<>();

    final List<String> warnings = new ArrayList<>();

    private final VariantDatabase home;
    private final Set<String> protectedTables = new LinkedHashSet<>();

    SeededSuite(Plan plan, Sessions sessions) {
        this.plan = plan;
        this.home = new VariantDatabase(
                plan.variants().get(0), plan.settings(), 2 * plan.mostClients(), sessions, new JdbcFeederSource());
        this.original = new Snapshot(new DatabaseCopies(home, plan.settings()), new LinkedHashMap<>());
    }

    void seed(Consumer<String> say) {
        if (home.isPooled()) {
            throw new SetupException(
                    "advise copies databases, which a pooler's open connections prevent. Connect directly.");
        }
        new SuiteInstaller(home).install(plan.tasks(), say);
        Seeder seeder = new Seeder(home);
        for (Task task : plan.tasks()) {
            if (task instanceof Task.Seed seed) {
                say.accept("Seeded " + seed.phase().name() + " in " + Figures.decimals(seeder.seed(seed.phase()), 1)
                        + " s");
                keep(seed.phase());
            }
        }
        if (workloads.isEmpty()) {
            throw new SetupException(
                    ("advise has no workload to time after a seed. " + String.join(" ", warnings)).strip());
        }
        say.accept("Checked " + Figures.count(workloads.size(), "workload"));
        workloads.sort(Comparator.comparingDouble(ProfiledWorkload::ms).reversed());
        original.read(lastPhase(), (owner, catalog) -> {
            for (String name : home.variant().suite().access().protectedTables()) {
                protectedTables.addAll(owner.query(
                        "select format('%s.%I', relnamespace::regnamespace, relname) from pg_class where oid = to_regclass(?)",
                        row -> row.getString(1), name));
            }
            return protectedTables;
        });
    }

    String lastPhase() {
        return phases.get(phases.size() - 1).name();
    }

    /** As the catalog spells them. */
    Set<String> protectedTables() {
        return protectedTables;
    }

    ServerInfo server() {
        return home.server().info();
    }

    /** A failure that comes from a dead server says nothing of a candidate. */
    void requireServer() {
        try (Session session = home.asOwner(Protocol.SIMPLE, home.timeout())) {
            session.execute("select");
        } catch (SQLException e) {
            throw new SetupException("The server no longer answers: " + SqlErrors.describe(e), e);
        }
    }

    Optional<String> causeOfDeath() {
        return home.server().causeOfDeath();
    }

    /** The workload's findings as things stand in a snapshot. */
    List<PlanFinding> findings(Snapshot snapshot, ProfiledWorkload workload) {
        if (workload.onlyReads()) {
            return findings(snapshot.of(workload.phase()), workload);
        }
        try (VariantDatabase copy = snapshot.copy(workload.phase())) {
            return findings(copy, workload);
        }
    }

    private List<PlanFinding> findings(VariantDatabase database, ProfiledWorkload workload) {
        WorkloadExplainer explainer =
                new WorkloadExplainer(database, workload.phase(), workload.workload(), workload.job(), plan.seed());
        try {
            try (Client client = database.client(Protocol.SIMPLE, plan.seed(), 0)) {
                explainer.run(client);
            }
            return explainer.diagnose().map(QueryPlan::causes).orElse(List.of());
        } catch (SQLException e) {
            warnings.add("The plan of " + workload.name() + " could not be read: " + SqlErrors.reason(e) + ".");
            return List.of();
        }
    }

    private void keep(Phase phase) {
        List<Workload> chosen = plan.steps().stream()
                .filter(step -> step.phase().name().equals(phase.name()))
                .flatMap(step -> step.subject().workloads().stream())
                .filter(workload -> !workload.beforeSeed())
                .distinct()
                .toList();
        if (phase.vacuum() || !chosen.isEmpty()) {
            // Autovacuum would otherwise give one copy statistics before another.
            new Tables(home).compact();
        }
        // A patch follows the first seed, so the advice must apply there too.
        if (phases.isEmpty() || !chosen.isEmpty()) {
            phases.add(phase);
            original.byPhase().put(phase.name(), original.copies().of(home));
        }
        if (chosen.isEmpty()) {
            return;
        }
        new AccessProofs(home); // It proves that RLS binds the role.
        for (Workload workload : chosen) {
            try {
                add(ProfiledWorkload.of(home, phase.name(), workload, plan.seed()));
            } catch (RecordedAnswers.NoResult e) {
                warnings.add(workload.name() + " is left out. " + e.getMessage());
            }
        }
        if (!phase.vacuum()) {
            warnings.add(
                    "Phase " + phase.name() + " was vacuumed and analyzed, which a run does only with vacuum = true.");
        }
    }

    private void add(ProfiledWorkload workload) {
        try {
            AnswerTrial.require(original, workload, plan.seed());
        } catch (Rejection failure) {
            if (workload.workload().answer().recorded().isPresent()) {
                warnings.add(workload.name() + " is left out, as it does not repeat its recorded answers. "
                        + failure.reason());
                return;
            }
            Set<PlanFinding.Code> errors =
                    EnumSet.of(PlanFinding.Code.POLICY_RECURSION, PlanFinding.Code.WRITE_REFUSED);
            throw new SetupException("advise needs a suite that gives right answers as it is. " + failure.reason()
                    + findings(original, workload).stream()
                            .filter(finding -> errors.contains(finding.code()))
                            .map(finding -> " " + finding.message())
                            .collect(Collectors.joining()));
        }
        workloads.add(workload);
        if (!workload.job().isChecked()) {
            warnings.add(workload.name() + " has no expected answers, so only its errors count against a candidate.");
        }
    }

    @Override
    public void close() {
        if (!home.server().managed()) {
            original.close();
        }
        home.close();
    }
}
