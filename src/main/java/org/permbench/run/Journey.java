package org.permbench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.load.ClientGroup;
import org.permbench.load.JourneyClients;
import org.permbench.load.Measurement;
import org.permbench.load.Target;
import org.permbench.load.WindowRequest;
import org.permbench.load.WorkloadPicker;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Traffic;
import org.permbench.suite.Phase;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;

/** A step whose transactions the load tool's own users send. Any thread may call its public methods. */
public final class Journey {
    private static final int SAMPLES_FOR_EACH_USER = 50_000;

    /** One transaction's time, which includes the wait for a connection, and what was wrong with it, if anything. */
    public record Response(long nanos, @Nullable String failure) {}

    private final Plan plan;
    private final Step step;
    private final UntimedTasks untimed;
    private final JourneyClients clients;
    private final Map<String, JourneyWorkload> workloads = new ConcurrentHashMap<>();
    private final Map<String, Job> inspected = new ConcurrentHashMap<>();
    private final RepeatedWorkloads repeated = new RepeatedWorkloads();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile long lastInspection = System.nanoTime();
    private volatile @Nullable RuntimeException failure;

    Journey(Plan plan, Step step, UntimedTasks untimed) {
        this.plan = plan;
        this.step = step;
        this.untimed = untimed;
        VariantDatabase database = untimed.database;
        this.clients = new JourneyClients(id -> database.loadClient(step.seed(), id), step.clients());
    }

    /** Reads a workload's feeder, and proves that RLS is in force for it. A failure ends the journey. */
    public synchronized void prepare(String name) {
        if (workloads.containsKey(name)) {
            return;
        }
        Suite suite = step.variant().suite();
        Workload workload = orFail(() -> Stream.concat(
                        step.subject().workloads().stream(),
                        suite.phases().stream().flatMap(Phase::allWorkloads))
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SetupException(Suggestions.unknown("workload", name, suite.workloadNames()))));
        JourneyWorkload prepared = orFail(() -> new JourneyWorkload(untimed.database.jobs(), workload, step.seed()));
        workloads.put(name, prepared);
        Job job;
        try {
            job = prepared.job();
        } catch (SetupException needsAttributes) {
            return; // The first user to run it brings the missing values.
        }
        inspect(workload, job);
    }

    /** The inputs of a random row of a prepared workload's feeder. */
    public Map<String, Object> inputs(String workload) {
        return workload(workload).inputs();
    }

    /** The threads on which {@link #transact} is to be called: one for each connection. */
    public Executor threads() {
        return clients.threads();
    }

    /** Runs a prepared workload once, for a user who asked at {@code askedNanos} of {@link System#nanoTime}. */
    public Response transact(String name, Map<String, Object> attributes, long askedNanos) {
        try {
            if (ended.getCount() == 0) {
                return new Response(0, "the run has ended");
            }
            JourneyWorkload.Call call = workload(name).call(attributes);
            if (!inspected.containsKey(name)) {
                inspect(workload(name).workload, call.job());
            }
            // A proof holds up the users who come during it, which is not the server's doing.
            long asked = askedNanos - lastInspection < 0 ? lastInspection : askedNanos;
            JourneyClients.Finished finished = clients.transact(call.job(), call.row(), asked);
            return new Response(
                    finished.endNanos() - asked,
                    finished.outcome().isRight() ? null : finished.outcome().message());
        } catch (SetupException | Fault e) {
            clients.fail(name, new Outcome(Outcome.Kind.ERROR, String.valueOf(e.getMessage())));
            return new Response(0, e.getMessage());
        }
    }

    /** Makes the calling thread a client on a connection of its own, which repeats a prepared workload through the step's pace. */
    public Measurement repeat(String name) throws InterruptedException {
        Traffic traffic = plan.settings().traffic();
        JourneyWorkload chosen = workload(name);
        WorkloadPicker.Part part =
                new WorkloadPicker.Part(chosen.job(), 1, traffic.draw().orElse(chosen.workload.draw()));
        ClientGroup own = new ClientGroup(Runnable::run);
        try {
            own.connect(
                    new Target(
                            id -> clients.newClient(),
                            new WorkloadPicker(List.of(part), false, traffic.zipfExponent())),
                    1);
            Measurement measurement = own.run(
                            WindowRequest.whole(step.pace(), step.seed(), SAMPLES_FOR_EACH_USER), () -> {})
                    .get(0);
            repeated.add(name, measurement);
            return measurement;
        } finally {
            own.release();
        }
    }

    /** The users are done, and the run may go on. */
    public void end() {
        ended.countDown();
    }

    /** Opens the journey to the driver's users, and returns its results when it has ended. */
    List<StepResult> run(Driver driver, ResultDraft draft) throws InterruptedException {
        try (clients) {
            step.subject().workloads().forEach(workload -> prepare(workload.name()));
            inspected
                    .values()
                    .forEach(job -> clients.prime(job, (int) step.pace().primingTransactions(1)));
            untimed.database.doing("serving " + step.subject().name());
            driver.open(this);
            ended.await();
        } finally {
            end();
        }
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        }
        List<StepResult> results = new ArrayList<>();
        clients.measurements()
                .forEach((name, measurement) ->
                        results.add(result(PreparedStep.key(step, name, step.pace(), false), measurement, draft)));
        repeated.forEach((name, users, measurement) -> results.add(result(
                new StepKey(name, step.phase().name(), null, step.round(), users, null, false), measurement, draft)));
        return results;
    }

    private StepResult result(StepKey key, Measurement measurement, ResultDraft draft) {
        Job job = inspected.get(key.name());
        boolean checked = job != null && job.isChecked();
        if (!checked && measurement.returnedNothing(0)) {
            draft.warnings.add(PreparedStep.neverReturnedARow(key.name()));
        }
        return measurement.result(
                0,
                new Measurement.Terms(
                        key, 1, checked, step.variant().budgetMs(key.name()), plan.enforces(step, key.name())),
                null,
                null);
    }

    private JourneyWorkload workload(String name) {
        return Objects.requireNonNull(workloads.get(name), name);
    }

    private synchronized void inspect(Workload workload, Job job) {
        if (!inspected.containsKey(workload.name())) {
            inspected.put(workload.name(), orFail(() -> {
                untimed.inspect(step, workload, job);
                return job;
            }));
            lastInspection = System.nanoTime();
        }
    }

    private <T> T orFail(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            failure = Objects.requireNonNullElse(failure, e);
            end();
            throw e;
        }
    }
}
