package org.permbench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.pooler.PoolMode;
import org.permbench.result.FailedProbe;
import org.permbench.result.SeedResult;
import org.permbench.seed.Probes;
import org.permbench.seed.RecordedAnswers;
import org.permbench.seed.Seeder;
import org.permbench.seed.SuiteInstaller;
import org.permbench.seed.Tables;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.ServerInfo;
import org.permbench.suite.Phase;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;

/** One variant's open database, and the untimed tasks on it. All that they find goes into the draft of its result. */
final class UntimedTasks {
    final VariantDatabase database;
    final PooledIdentity pooledIdentity;
    private final List<Task> tasks;
    private final ResultDraft draft;
    private final Progress progress;
    private final Seeder seeder;
    private final Tables tables;
    private final Probes probes;
    private final Inspection inspection;
    private final RecordedAnswers recordedAnswers;

    UntimedTasks(
            Plan plan,
            VariantDatabase database,
            ResultDraft draft,
            Progress progress,
            RecordedAnswers recordedAnswers) {
        this.recordedAnswers = recordedAnswers;
        this.database = database;
        this.tasks = plan.tasks();
        this.draft = draft;
        this.progress = progress;
        this.seeder = new Seeder(database);
        this.tables = new Tables(database);
        this.probes = new Probes(database, plan.seed());
        this.pooledIdentity = new PooledIdentity(database, plan.seed());
        this.inspection = new Inspection(database, draft, plan.seed());
    }

    void install(Task.Open task) {
        ServerInfo server = database.server().info();
        draft.started(server);
        if (task.round() == 1) {
            progress.say(
                    task,
                    "PostgreSQL " + server.version() + " (" + server.kind() + "), " + server.transport() + ", JIT "
                            + (server.jit() ? "on" : "off") + ", shared_buffers "
                            + server.settings().getOrDefault("shared_buffers", "unknown")
                            + ", fsync " + server.settings().getOrDefault("fsync", "unknown"));
        }
        draft.notes.addAll(new SuiteInstaller(database).install(tasks, line -> progress.say(task, line)));
    }

    void seed(Task.Seed task) {
        Phase phase = task.phase();
        inspection.reset();
        double seconds;
        try {
            seconds = seeder.seed(phase);
        } catch (SetupException e) {
            draft.seeds.add(new SeedResult(phase.name(), task.round(), null, null, List.of(), Map.of(), Map.of()));
            throw new SetupException("The seed of phase " + phase.name() + " failed. " + e.getMessage(), e);
        }
        if (phase.vacuum()) {
            tables.compact();
        }
        List<SeedResult.TableSize> sizes = tables.sizes();
        Double megabytes = sizes.isEmpty()
                ? null
                : sizes.stream().mapToLong(SeedResult.TableSize::bytes).sum() / 0x1p20;
        draft.seeds.add(new SeedResult(
                phase.name(),
                task.round(),
                seconds,
                megabytes,
                sizes,
                phase.facts().map(tables::facts).orElse(Map.of()),
                Map.of()));
        Optional<Probes.Summed> summed =
                phase.checksum().map(checksum -> probes.sum(phase.name(), task.round(), checksum));
        summed.ifPresent(sum -> {
            draft.digests.add(sum.digest());
            sum.failure()
                    .ifPresent(failure ->
                            draft.failedProbes.add(new FailedProbe(phase.name(), null, "checksum", failure, false)));
        });
        if (!phase.seed().isEmpty()) {
            progress.sayWithTimeLeft(
                    task,
                    String.format(Locale.ROOT, "Seeded %s in %.1f s", phase.name(), seconds)
                            + (megabytes == null ? "" : String.format(Locale.ROOT, ", %.1f MB", megabytes))
                            + summed.map(sum -> ", checksum " + sum.digest().actual()
                                            + (sum.digest().matches() ? "" : " MISMATCH"))
                                    .orElse(""));
        }
    }

    void probe(Task.RunProbe task) {
        probes.run(task.probe(), draft.warnings::add).ifPresent(failure -> {
            draft.failedProbes.add(new FailedProbe(
                    task.phase().name(),
                    task.workload().orElse(null),
                    task.probe().name(),
                    failure,
                    task.probe().warn()));
            progress.say(task, "Probe " + task.probe().name() + " failed: " + failure);
        });
    }

    /** Reads the step's feeders, records the answers that are to be recorded, and inspects its workloads. */
    List<Job> prepare(Step step) {
        List<Job> jobs = new ArrayList<>(database.jobs().forStep(step.subject().workloads()));
        for (int i = 0; i < jobs.size(); i++) {
            draft.warnings.addAll(jobs.get(i).unusedColumns());
            jobs.set(
                    i,
                    recordedAnswers.apply(
                            database,
                            step.subject().workloads().get(i),
                            jobs.get(i),
                            step.pace().duration(),
                            draft.warnings::add));
            inspect(step, step.subject().workloads().get(i), jobs.get(i));
        }
        return jobs;
    }

    /** The step with a warm-up of one transaction, if one is known to outlast the whole warm-up. */
    Step withShortWarmup(Step step) {
        Pace pace = step.pace();
        boolean slow = !pace.warmup().isZero()
                && pace.warmupTransactions() == null
                && step.subject().workloads().stream()
                        .allMatch(workload -> recordedAnswers
                                        .shortestTime(step.variant(), workload)
                                        .compareTo(pace.warmup())
                                > 0);
        return slow
                ? new Step(
                        step.variant(),
                        step.round(),
                        step.phase(),
                        step.subject(),
                        step.clients(),
                        new Pace(pace.warmup(), 1, pace.duration(), pace.transactions(), pace.rate()),
                        step.kind(),
                        step.seed())
                : step;
    }

    /** Only in the first round, as later ones have the same database. */
    void inspect(Step step, Workload workload, Job job) {
        if (step.round() == 1) {
            if (step.variant().choice().pooler() == PoolMode.TRANSACTION) {
                pooledIdentity.watch(workload);
                // A bare script may write, and its number of transactions is exact. Its leak is found after its window.
                if (step.variant().suite().kind() != Suite.Kind.SCRIPTS || step.kind() == Step.Kind.JOURNEY) {
                    pooledIdentity.tryOnce(workload, job);
                }
            }
            inspection.inspect(step.phase().name(), workload, job);
        }
    }

    void finish(Task.Finish task) {
        task.phase().facts().map(tables::facts).ifPresent(draft::factsAfterSteps);
    }
}
