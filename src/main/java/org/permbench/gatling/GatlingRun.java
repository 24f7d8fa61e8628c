package org.permbench.gatling;

import io.gatling.javaapi.jdbc.JdbcDsl;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.load.Measurement;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.result.StepResult;
import org.permbench.run.Driver;
import org.permbench.run.Journey;
import org.permbench.run.Run;
import org.permbench.seed.FeederSource;
import org.permbench.verdict.RunVerdict;

/** A run inside a simulation. Gatling's virtual users are its clients, and Gatling's log gets its samples and verdicts. */
final class GatlingRun implements Driver {
    static final String SCENARIO = "clients";
    private static final String FAILED = "a wrong answer, an error or a timeout";

    private final Run run;
    private final RequestNames names;
    private final Verdicts verdicts;
    private final VirtualUserThreads users = new VirtualUserThreads();

    /** An empty entry says that the run has ended. */
    private final BlockingQueue<Optional<Journey>> opened = new LinkedBlockingQueue<>();

    private final Thread thread = new Thread(this::execute, "permbench-run");
    private volatile Optional<RequestLog> log = Optional.empty();
    private volatile Optional<Journey> journey = Optional.empty();
    private @Nullable Integer exitCode;

    GatlingRun(Plan plan, Verdicts verdicts) {
        this.run = new Run(plan, System.out);
        this.names = new RequestNames(plan);
        this.verdicts = verdicts;
        thread.setDaemon(true);
    }

    /** Starts the run, unless another user has. Without a log, Gatling gets no verdicts. */
    synchronized void start(Optional<RequestLog> requests) {
        if (thread.getState() == Thread.State.NEW) {
            log = requests;
            thread.start();
        }
    }

    /** Makes the calling virtual user a client until the run ends. */
    void serve() throws InterruptedException {
        users.serve();
    }

    /** Ends the journey under way, and waits for the next. Empty once the run has ended. */
    Optional<Journey> nextJourney() throws InterruptedException {
        journey.ifPresent(Journey::end);
        Optional<Journey> next = opened.take();
        if (next.isEmpty()) {
            opened.add(next); // For whoever asks next.
        } else {
            journey = next;
        }
        return next;
    }

    /** The journey that the users are on. */
    Optional<Journey> journey() {
        return journey;
    }

    /** Gatling has ended, perhaps before the run has. Returns once the run has too. */
    void stop() {
        log = Optional.empty();
        run.interrupt("Gatling ended the simulation before the run was complete.");
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reserves a subfolder of the output folder. */
    Path claimFolder(String name) {
        return run.claimFolder(name);
    }

    /** Reports once, whoever asks first, and returns the exit code. */
    synchronized int report(Supplier<Optional<Path>> gatlingReport) {
        if (exitCode == null) {
            exitCode = run.report(gatlingReport.get());
        }
        return exitCode;
    }

    @Override
    public FeederSource feeders() {
        return (url, user, password, sql) ->
                JdbcDsl.jdbcFeeder(url, user, password, sql).readRecords();
    }

    @Override
    public Executor clientThreads() {
        return users;
    }

    @Override
    public long take(Step step, Measurement measurement) {
        List<String> requests = step.subject().workloads().stream()
                .map(workload -> names.request(step, workload.name(), measurement.stride()))
                .toList();
        return log.map(present -> measurement.handOver((part, right, start, end) ->
                        present.request(SCENARIO, List.of(), requests.get(part), start, end, right ? null : FAILED)))
                .orElse(0L);
    }

    @Override
    public void open(Journey next) {
        opened.add(Optional.of(next));
    }

    @Override
    public void conclude(Step step, List<StepResult> results) {
        log.ifPresent(present -> results.forEach(result -> verdicts.step(present, step, result)));
    }

    private void execute() {
        try {
            RunVerdict verdict = run.execute(this);
            log.ifPresent(present -> verdicts.run(present, verdict));
        } finally {
            users.release();
            opened.add(Optional.empty());
        }
    }
}
