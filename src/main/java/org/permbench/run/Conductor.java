package org.permbench.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.calibrate.Calibration;
import org.permbench.input.SetupException;
import org.permbench.load.Job;
import org.permbench.load.Sessions;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.plan.Variant;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;
import org.permbench.seed.Activity;
import org.permbench.seed.Site;

/** Goes through a plan's tasks on one thread. A variant that fails skips the rest of its own, and the others go on. */
final class Conductor {
    private final Plan plan;
    private final Map<Variant, Journal> journals;
    private final Optional<Calibration> calibration;
    private final Driver driver;
    private final Progress progress;
    private final Heating heating = new Heating();
    private final Sessions sessions = new Sessions();
    private final Map<Variant, Bench> benches = new HashMap<>();
    private final List<StepResult> stepResults = new ArrayList<>();
    private final Thread thread = Thread.currentThread();
    private volatile @Nullable String interruption;
    private @Nullable SetupException unsaved;

    Conductor(
            Plan plan,
            Map<Variant, Journal> journals,
            Optional<Calibration> calibration,
            Driver driver,
            Progress progress) {
        this.plan = plan;
        this.journals = journals;
        this.calibration = calibration;
        this.driver = driver;
        this.progress = progress;
    }

    void run() {
        for (Task task : plan.tasks()) {
            Journal journal = journal(task);
            Bench bench = benches.get(task.variant());
            progress.begin(
                    task, bench == null ? () -> new Activity("starting the server", Double.NaN) : bench.site::activity);
            stepResults.clear();
            stopIfAsked(journal);
            boolean attempted = !journal.failed();
            if (attempted) {
                attempt(task, journal);
            }
            if (task instanceof Step step) {
                conclude(step, journal);
            }
            if (task instanceof Task.Close || (attempted && journal.failed())) {
                close(task);
            }
            if (attempted && !(task instanceof Task.Check)) {
                save(journal);
            }
        }
        sessions.close();
        Thread.interrupted(); // The reports are still to be written.
    }

    /** Ends the run at once. Any thread may call it. */
    void interrupt(String why) {
        interruption = why;
        sessions.close();
        calibration.ifPresent(Calibration::stop);
        thread.interrupt();
    }

    private void stopIfAsked(Journal journal) {
        String why = interruption;
        if (why != null) {
            journal.fail(why, false);
        } else if (unsaved != null) {
            journal.fail(String.valueOf(unsaved.getMessage()), true);
        }
    }

    private void attempt(Task task, Journal journal) {
        try {
            perform(task, journal);
        } catch (InterruptedException | RuntimeException | OutOfMemoryError e) {
            stopIfAsked(journal);
            if (!journal.failed()) {
                String message = explain(task, e);
                journal.fail(message, !(e instanceof Fault));
                if (plan.variants().size() > 1) {
                    progress.say(task, "Stopped. " + message);
                }
            }
        }
    }

    private void perform(Task task, Journal journal) throws InterruptedException {
        if (task instanceof Task.Open open) {
            Bench bench = new Bench(
                    plan,
                    new Site(task.variant(), plan.settings(), open.clients(), sessions, driver.feeders()),
                    journal,
                    progress);
            benches.put(task.variant(), bench);
            progress.watch(bench.site::activity);
            if (plan.settings().output().keep()) {
                // A run that is killed outright never reaches its close.
                progress.say(task, "To be kept: " + bench.site.database().keptAt());
            }
            bench.install(open);
        } else if (task instanceof Task.Seed seed) {
            bench(task).seed(seed);
        } else if (task instanceof Task.Check check) {
            bench(task).check(check);
        } else if (task instanceof Step step) {
            measure(step, journal);
        } else if (task instanceof Task.Finish finish) {
            bench(task).finish(finish);
        } else if (task.round() == plan.rounds()) {
            journal.finish();
        }
    }

    private void measure(Step step, Journal journal) throws InterruptedException {
        Site site = bench(step).site;
        List<Job> jobs = bench(step).prepare(step);
        boolean pgbenchFirst = step.round() % 2 == 0;
        if (pgbenchFirst) {
            runPgbench(step, site);
        }
        new StepRunner(plan, step, jobs, site, journal, driver, results -> {
                    // A window that an interruption cut short measured nothing.
                    if (interruption == null) {
                        stepResults.addAll(results);
                        progress.measured(step, results);
                    }
                })
                .run(heating);
        driver.release(step);
        StepRunner.tidy(step, site);
        calibration.ifPresent(present -> present.addOwn(step, stepResults));
        if (!pgbenchFirst) {
            runPgbench(step, site);
        }
    }

    private void runPgbench(Step step, Site site) throws InterruptedException {
        if (calibration.isPresent()) {
            progress.say(step, calibration.get().runPgbench(step, site));
            StepRunner.tidy(step, site);
        }
    }

    private void conclude(Step step, Journal journal) {
        if (stepResults.isEmpty()) {
            step.subject()
                    .workloads()
                    .forEach(workload -> stepResults.add(StepResult.unmeasured(
                            StepRunner.key(step, workload.name(), step.pace(), false),
                            new StepVerdict(
                                    step.variant().budgetMs(workload.name()),
                                    Status.SKIPPED,
                                    plan.enforces(step, workload.name()),
                                    true),
                            List.of())));
        }
        journal.steps.addAll(stepResults);
        driver.release(step);
        driver.conclude(step, stepResults);
    }

    private void close(Task task) {
        Bench bench = benches.remove(task.variant());
        if (bench != null) {
            Thread.interrupted(); // Stopping a server must not be cut short.
            bench.site.close();
            if (plan.settings().output().keep()) {
                progress.say(task, "Kept: " + bench.site.database().keptAt());
            }
        }
    }

    /** Without its files a run is worth nothing, so it stops at the first that cannot be written. */
    private void save(Journal journal) {
        try {
            Thread.interrupted(); // It would close the file's channel.
            journal.save();
        } catch (SetupException e) {
            unsaved = unsaved == null ? e : unsaved;
        }
    }

    private String explain(Task task, Throwable e) {
        String message = e instanceof SetupException || e instanceof Fault
                ? String.valueOf(e.getMessage())
                : e instanceof OutOfMemoryError
                        ? "permbench ran out of memory. Use smaller feeders or answers, or raise -Xmx."
                        : "permbench failed unexpectedly, please report this: " + e + " at " + e.getStackTrace()[0];
        Bench bench = benches.get(task.variant());
        return message
                + (bench == null
                        ? ""
                        : bench.site
                                .database()
                                .obituary()
                                .map(cause -> " " + cause)
                                .orElse(""));
    }

    private Journal journal(Task task) {
        return Objects.requireNonNull(journals.get(task.variant()));
    }

    private Bench bench(Task task) {
        return Objects.requireNonNull(benches.get(task.variant()));
    }
}
