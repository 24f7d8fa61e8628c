package org.permbench.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.calibrate.Calibration;
import org.permbench.client.Job;
import org.permbench.client.Sessions;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.plan.Variant;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;
import org.permbench.seed.Activity;
import org.permbench.seed.VariantDatabase;

/** Goes through a plan's tasks on one thread. A variant that fails skips the rest of its own, and the others go on. */
final class PlanRunner {
    private final Plan plan;
    private final Map<Variant, ResultDraft> drafts;
    private final Optional<Calibration> calibration;
    private final Driver driver;
    private final Progress progress;
    private final JvmWarmup jvmWarmup = new JvmWarmup();
    private final Sessions sessions = new Sessions();
    private final Map<Variant, UntimedTasks> untimedTasks = new HashMap<>();
    private final List<StepResult> stepResults = new ArrayList<>();
    private final Thread thread = Thread.currentThread();
    private volatile @Nullable String interruption;
    private @Nullable SetupException unsaved;

    PlanRunner(
            Plan plan,
            Map<Variant, ResultDraft> drafts,
            Optional<Calibration> calibration,
            Driver driver,
            Progress progress) {
        this.plan = plan;
        this.drafts = drafts;
        this.calibration = calibration;
        this.driver = driver;
        this.progress = progress;
    }

    void run() {
        for (Task task : plan.tasks()) {
            ResultDraft draft = draft(task);
            UntimedTasks untimed = untimedTasks.get(task.variant());
            progress.begin(
                    task,
                    untimed == null
                            ? () -> new Activity("starting the server", Double.NaN)
                            : untimed.database::activity);
            stepResults.clear();
            stopIfAsked(draft);
            boolean attempted = !draft.failed();
            if (attempted) {
                attempt(task, draft);
            }
            if (task instanceof Step step) {
                conclude(step, draft);
            }
            if (task instanceof Task.Close || (attempted && draft.failed())) {
                close(task);
            }
            if (attempted && !(task instanceof Task.RunProbe)) {
                save(draft);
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

    private void stopIfAsked(ResultDraft draft) {
        String why = interruption;
        if (why != null) {
            draft.fail(why, false);
        } else if (unsaved != null) {
            draft.fail(String.valueOf(unsaved.getMessage()), true);
        }
    }

    private void attempt(Task task, ResultDraft draft) {
        try {
            perform(task, draft);
        } catch (InterruptedException | RuntimeException | OutOfMemoryError e) {
            stopIfAsked(draft);
            if (!draft.failed()) {
                String message = explain(task, e);
                draft.fail(message, !(e instanceof Fault));
                if (plan.variants().size() > 1) {
                    progress.say(task, "Stopped. " + message);
                }
            }
        }
    }

    private void perform(Task task, ResultDraft draft) throws InterruptedException {
        if (task instanceof Task.Open open) {
            UntimedTasks untimed = new UntimedTasks(
                    plan,
                    new VariantDatabase(task.variant(), plan.settings(), open.clients(), sessions, driver.feeders()),
                    draft,
                    progress);
            untimedTasks.put(task.variant(), untimed);
            progress.watch(untimed.database::activity);
            if (plan.settings().output().keep()) {
                // A run that is killed outright never reaches its close.
                progress.say(task, "To be kept: " + untimed.database.server().keptAt());
            }
            untimed.install(open);
        } else if (task instanceof Task.Seed seed) {
            untimed(task).seed(seed);
        } else if (task instanceof Task.RunProbe probe) {
            untimed(task).probe(probe);
        } else if (task instanceof Step step) {
            measure(step, draft);
        } else if (task instanceof Task.Finish finish) {
            untimed(task).finish(finish);
        } else if (task.round() == plan.rounds()) {
            draft.finish();
        }
    }

    private void measure(Step step, ResultDraft draft) throws InterruptedException {
        VariantDatabase database = untimed(step).database;
        List<Job> jobs = untimed(step).prepare(step);
        boolean pgbenchFirst = step.round() % 2 == 0;
        if (pgbenchFirst) {
            runPgbench(step, database);
        }
        new StepRunner(plan, step, jobs, database, draft, driver, results -> {
                    // A window that an interruption cut short measured nothing.
                    if (interruption == null) {
                        stepResults.addAll(results);
                        progress.measured(step, results);
                    }
                })
                .run(jvmWarmup);
        driver.release(step);
        StepRunner.tidy(step, database);
        calibration.ifPresent(present -> present.addOwn(step, stepResults));
        if (!pgbenchFirst) {
            runPgbench(step, database);
        }
    }

    private void runPgbench(Step step, VariantDatabase database) throws InterruptedException {
        if (calibration.isPresent()) {
            progress.say(step, calibration.get().runPgbench(step, database));
            StepRunner.tidy(step, database);
        }
    }

    private void conclude(Step step, ResultDraft draft) {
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
        draft.steps.addAll(stepResults);
        driver.release(step);
        driver.conclude(step, stepResults);
    }

    private void close(Task task) {
        UntimedTasks untimed = untimedTasks.remove(task.variant());
        if (untimed != null) {
            Thread.interrupted(); // Stopping a server must not be cut short.
            untimed.database.close();
            if (plan.settings().output().keep()) {
                progress.say(task, "Kept: " + untimed.database.server().keptAt());
            }
        }
    }

    /** Without its files a run is worth nothing, so it stops at the first that cannot be written. */
    private void save(ResultDraft draft) {
        try {
            Thread.interrupted(); // It would close the file's channel.
            draft.save();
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
        UntimedTasks untimed = untimedTasks.get(task.variant());
        return message
                + (untimed == null
                        ? ""
                        : untimed.database
                                .server()
                                .causeOfDeath()
                                .map(cause -> " " + cause)
                                .orElse(""));
    }

    private ResultDraft draft(Task task) {
        return Objects.requireNonNull(drafts.get(task.variant()));
    }

    private UntimedTasks untimed(Task task) {
        return Objects.requireNonNull(untimedTasks.get(task.variant()));
    }
}
