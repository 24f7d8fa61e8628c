package org.permbench.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.load.ClientGroup;
import org.permbench.load.Measurement;
import org.permbench.load.WorkloadPicker;
import org.permbench.monitor.StepMonitor;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.result.Diagnosis;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.seed.Tables;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;
import org.permbench.settings.Traffic;
import org.permbench.suite.Mix;
import org.permbench.suite.Workload;

/** Measures one step: a single window, or the windows of a rate search. */
final class StepRunner {
    /** Gatling reads its log back at about 12 microseconds a sample, so a whole run gives it at most this many. */
    private static final int SAMPLE_LIMIT = 1_000_000;

    private final Plan plan;
    private final Step step;
    private final VariantDatabase database;
    private final ResultDraft draft;
    private final Driver driver;
    private final WorkloadPicker picker;
    private final Consumer<List<StepResult>> onResults;

    /** {@code onResults} gets each window's results, one for each job. */
    StepRunner(
            Plan plan,
            Step step,
            List<Job> jobs,
            VariantDatabase database,
            ResultDraft draft,
            Driver driver,
            Consumer<List<StepResult>> onResults) {
        this.plan = plan;
        this.step = step;
        this.database = database;
        this.draft = draft;
        this.driver = driver;
        this.onResults = onResults;
        Traffic traffic = plan.settings().traffic();
        List<WorkloadPicker.Part> parts = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            Mix.Member member = step.subject().members().get(i);
            parts.add(new WorkloadPicker.Part(
                    jobs.get(i),
                    member.weight(),
                    traffic.draw().orElse(member.workload().draw())));
        }
        this.picker = new WorkloadPicker(parts, step.subject().alternates(), traffic.zipfExponent());
    }

    void run(JvmWarmup jvmWarmup) throws InterruptedException {
        if (!step.findsRate()) {
            onResults.accept(window(jvmWarmup, step.pace(), false, true));
            return;
        }
        List<StepResult> closed = window(jvmWarmup, step.pace(), false, false);
        if (closed.stream().anyMatch(result -> result.verdict().fails())) {
            onResults.accept(closed);
            return;
        }
        RateSearch search = new RateSearch(
                closed.stream()
                        .mapToDouble(result -> Objects.requireNonNullElse(result.tps(), 0.0))
                        .sum(),
                step.pace().duration());
        for (int trial = 1; trial < Step.SEARCH_WINDOWS; trial++) {
            // A search fails only if even its last and lowest rate is over budget.
            boolean lastChance = trial == Step.SEARCH_WINDOWS - 1 && !search.foundAny();
            List<StepResult> results = window(jvmWarmup, step.pace().withRate(search.next()), true, lastChance);
            onResults.accept(results);
            search.add(results);
        }
    }

    /** Removes the dead rows of a step that writes. */
    static void tidy(Step step, VariantDatabase database) {
        if (step.subject().workloads().stream().anyMatch(Workload::vacuum)) {
            new Tables(database).clean();
        }
    }

    static StepKey key(Step step, String workload, Pace pace, boolean trial) {
        return new StepKey(
                workload,
                step.phase().name(),
                step.subject().mix().map(Mix::name).orElse(null),
                step.round(),
                step.clients(),
                pace.rate(),
                trial);
    }

    private List<StepResult> window(JvmWarmup jvmWarmup, Pace pace, boolean trial, boolean binding)
            throws InterruptedException {
        Executor threads = driver.clients(step);
        database.doing("measuring " + step.subject().name());
        List<Client> clients = new ArrayList<>();
        Measurement measurement;
        Diagnosis diagnosis;
        try {
            for (int id = 0; id < step.clients(); id++) {
                clients.add(database.client(database.protocol(), step.seed(), id));
            }
            Optional<Measurement> failed = jvmWarmup.run(database.protocol(), pace, brief -> {
                Measurement trialRun = load(clients, brief).run(threads, step.seed(), () -> {});
                if (!trialRun.hasFailures()) {
                    tidy(step, database);
                }
                return trialRun;
            });
            try (StepMonitor monitor = monitor(clients, pace)) {
                measurement = failed.isPresent()
                        ? failed.get()
                        : load(clients, pace).run(threads, step.seed(), monitor::start);
                monitor.stop();
                diagnosis = monitor.diagnosis(measurement.busiestTimeline());
            }
        } finally {
            clients.forEach(Client::close);
        }
        draft.sampled(driver.take(step, measurement), measurement.transactions());
        List<StepResult> results = new ArrayList<>();
        for (int part = 0; part < picker.jobs().size(); part++) {
            Job job = picker.jobs().get(part);
            boolean enforced = binding && plan.enforces(step, job.name());
            results.add(measurement.result(
                    part,
                    key(step, job.name(), pace, trial),
                    step.variant().budgetMs(job.name()),
                    enforced,
                    diagnosis));
            if (!job.isChecked() && measurement.returnedNothing(part)) {
                draft.warnings.add(
                        job.name() + " never returned a row. If it should, its identity or its inputs are wrong.");
            }
        }
        if (measurement.fault().isPresent()) {
            onResults.accept(results);
            throw new Fault(step.subject().name() + ": " + measurement.fault().get());
        }
        if (step.findsRate()) {
            tidy(step, database);
        }
        return results;
    }

    private ClientGroup load(List<Client> clients, Pace pace) {
        return new ClientGroup(clients, picker, pace, SAMPLE_LIMIT / plan.windows());
    }

    private StepMonitor monitor(List<Client> clients, Pace pace) {
        return StepMonitor.prepare(
                database.asOwner(Protocol.EXTENDED, Duration.ZERO).connection(),
                clients.stream().map(client -> client.session().backendPid()).toList(),
                new StepMonitor.Options(
                        plan.settings().diagnose(),
                        !step.variant().suite().existingDatabase(),
                        pace.rate() != null || picker.jobs().stream().anyMatch(Job::sleeps)));
    }
}
