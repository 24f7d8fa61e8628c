package org.permbench.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Job;
import org.permbench.injector.Injectors;
import org.permbench.input.SetupException;
import org.permbench.load.Measurement;
import org.permbench.load.Target;
import org.permbench.load.WorkloadPicker;
import org.permbench.monitor.StepMonitor;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.result.Diagnosis;
import org.permbench.result.Slices;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.result.WithoutPolicies;
import org.permbench.seed.Tables;
import org.permbench.seed.UnprotectedTwin;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.settings.Traffic;
import org.permbench.suite.Mix;
import org.permbench.suite.Workload;

/** A step whose database is seeded and whose feeders are read. It turns what is measured into the variant's results. */
final class PreparedStep {
    final Step step;
    final VariantDatabase database;
    final ResultDraft draft;
    final StepObservers observers;

    /** Whether this is a step's twin without policies, which is no step of the result. */
    final boolean isTwin;

    private final Plan plan;
    private final PooledIdentity pooledIdentity;
    private final WorkloadPicker picker;
    private final Consumer<List<StepResult>> onResults;
    private final Consumer<RuntimeException> onFailure;

    /** {@code onResults} gets each window's results, one for each job. {@code onFailure} stops this variant alone. */
    PreparedStep(
            Plan plan,
            Step step,
            UntimedTasks untimed,
            ResultDraft draft,
            Progress progress,
            Consumer<List<StepResult>> onResults,
            Consumer<RuntimeException> onFailure) {
        this.plan = plan;
        this.isTwin = false;
        this.database = untimed.database;
        this.pooledIdentity = untimed.pooledIdentity;
        this.draft = draft;
        this.observers = new StepObservers(plan.settings().output(), step, draft, progress);
        this.onResults = onResults;
        this.onFailure = onFailure;
        Traffic traffic = plan.settings().traffic();
        List<Job> jobs = untimed.prepare(step);
        this.step = untimed.withShortWarmup(step);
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

    private PreparedStep(PreparedStep original, UnprotectedTwin twin, Consumer<WithoutPolicies> onFigures) {
        this.plan = original.plan;
        this.isTwin = true;
        this.step = original.step;
        this.database = original.database;
        this.pooledIdentity = original.pooledIdentity;
        this.draft = original.draft;
        this.observers = original.observers;
        this.picker = new WorkloadPicker(List.of(new WorkloadPicker.Part(twin.job(), 1, Draw.UNIFORM)), false, 1);
        this.onFailure = cause -> noCost(String.valueOf(cause.getMessage()));
        this.onResults = results -> {
            StepResult result = results.get(0);
            Double p50 = result.latency().p50Ms();
            Slices slices = result.detail().slices();
            if (p50 != null && slices != null && result.counts().failures() == 0) {
                onFigures.accept(new WithoutPolicies(
                        twin.table(), twin.method(), p50, result.counts().transactions(), slices.blocks()));
            } else {
                result.detail().problems().stream()
                        .limit(1)
                        .forEach(problem -> noCost("without the policies, " + problem.message()));
            }
        };
    }

    /** The same work on the same rows without the policies, to take turns with this step. It must be of one workload. */
    Optional<PreparedStep> withoutPolicies(Consumer<WithoutPolicies> onFigures) {
        Workload workload = step.subject().workloads().get(0);
        if (database.isPooled() && !database.server().isOwnerBehindPooler()) {
            noCost("the clients go through a pooler, and the owner does not");
            return Optional.empty();
        }
        return draft.withoutRls.contains(workload.name())
                ? Optional.empty()
                : UnprotectedTwin.of(
                                database,
                                workload,
                                picker.jobs().get(0),
                                step.pace().duration(),
                                this::noCost)
                        .map(twin -> new PreparedStep(this, twin, onFigures));
    }

    private void noCost(String reason) {
        draft.warnings.add("What RLS costs " + step.subject().name() + " is not known: " + reason + ".");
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

    static String neverReturnedARow(String workload) {
        return workload + " never returned a row. If it should, its identity or its inputs are wrong.";
    }

    /** Only the backends of a server that permbench started on this machine are sure to be the processes that they claim to be. */
    boolean mayBePinned() {
        ServerSpec server = step.variant().choice().server();
        return plan.settings().traffic().pin()
                && !database.isPooled()
                && (server instanceof ServerSpec.Embedded || server instanceof ServerSpec.Local);
    }

    int workloads() {
        return picker.jobs().size();
    }

    Target target() {
        database.doing("measuring " + step.subject().name());
        return isTwin
                ? new Target(
                        id -> database.ownersClient(database.protocol(), step.seed(), id, database.timeout()), picker)
                : new Target(id -> database.loadClient(step.seed(), id), picker, observers);
    }
    /** The same target, for injectors. */
    void connect(Injectors injectors) throws InterruptedException {
        database.doing("measuring " + step.subject().name());
        injectors.connect(database.loadLogin(step.seed()), picker, step.clients());
    }

    StepMonitor monitor(List<Integer> backends, Supplier<List<Integer>> underLoad, Pace pace) {
        return StepMonitor.prepare(
                database.asOwner(Protocol.EXTENDED, Duration.ZERO).connection(),
                backends,
                underLoad,
                new StepMonitor.Options(
                        plan.settings().diagnose(),
                        !step.variant().suite().existingDatabase(),
                        pace.rate() != null || picker.jobs().stream().anyMatch(Job::sleeps),
                        plan.settings().injectors().isPresent()));
    }

    /** How a window counts: as the step's own, as a trial of a rate search, or as a last trial, which must hold. */
    enum Standing {
        STEP,
        TRIAL,
        LAST_TRIAL
    }

    /** One result for each workload. {@code slices} gives a workload's, by its part. */
    List<StepResult> results(
            Measurement measurement,
            Pace pace,
            Standing standing,
            @Nullable Diagnosis diagnosis,
            IntFunction<@Nullable Slices> slices) {
        List<StepResult> results = new ArrayList<>();
        for (int part = 0; part < workloads(); part++) {
            Job job = picker.jobs().get(part);
            Measurement.Terms terms = new Measurement.Terms(
                    key(step, job.name(), pace, standing != Standing.STEP),
                    picker.share(part),
                    job.isChecked(),
                    step.variant().budgetMs(job.name()),
                    standing != Standing.TRIAL && plan.enforces(step, job.name()));
            StepResult result = measurement.result(part, terms, diagnosis, slices.apply(part));
            results.add(
                    step.subject().workloads().get(part).answer().recorded().isPresent()
                            ? result.withRecordedAnswers()
                            : result);
        }
        boolean mixRan = measurement.fault().isEmpty()
                && results.stream().anyMatch(result -> result.counts().transactions() > 0);
        for (int part = 0; part < workloads(); part++) {
            StepResult result = results.get(part);
            if (mixRan && result.counts().transactions() + result.counts().failures() == 0) {
                results.set(part, result.asNeverDrawn());
                draft.warnings.add(
                        result.key().name() + " was never drawn in a step of "
                                + step.subject().name()
                                + ", so it was neither timed nor held to a budget there. Give the step more time or transactions.");
            } else if (!picker.jobs().get(part).isChecked() && measurement.returnedNothing(part)) {
                draft.warnings.add(neverReturnedARow(result.key().name()));
            }
        }
        return results;
    }

    /** Hands in a window's results, and stops the variant if that window ended in a fault. */
    void submit(List<StepResult> results, Measurement measurement) {
        onResults.accept(results);
        measurement.fault().ifPresent(fault -> fail(new Fault(step.subject().name() + ": " + fault)));
    }

    void fail(RuntimeException cause) {
        onFailure.accept(cause);
    }

    /** After a window: refuses an identity that it left in the pool, and removes the dead rows of a step that writes. */
    void tidy() {
        try {
            if (!draft.failed()) {
                pooledIdentity.refuseLeak(step.subject().name());
            }
            if (!draft.failed() && step.subject().workloads().stream().anyMatch(Workload::vacuum)) {
                new Tables(database).clean();
            }
        } catch (SetupException e) {
            fail(e);
        }
    }
}
