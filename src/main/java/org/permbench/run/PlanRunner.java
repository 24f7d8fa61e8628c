package org.permbench.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.calibrate.Calibration;
import org.permbench.client.Sessions;
import org.permbench.injector.InjectorLost;
import org.permbench.injector.Injectors;
import org.permbench.input.SetupException;
import org.permbench.load.InternalFailure;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.plan.Variant;
import org.permbench.result.Problem;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;
import org.permbench.result.WithoutPolicies;
import org.permbench.seed.Activity;
import org.permbench.seed.RecordedAnswers;
import org.permbench.seed.VariantDatabase;

/** Goes through a plan's tasks on one thread. A variant that fails skips the rest of its own, and the others go on. */
final class PlanRunner {
    private final Plan plan;
    private final Map<Variant, ResultDraft> drafts;
    private final Optional<Calibration> calibration;
    private final Driver driver;
    private final Progress progress;
    private final StepLoad.Generator generator;
    private final Optional<PrecisionGoal> precision;
    private final Sessions sessions = new Sessions();
    private final RecordedAnswers recordedAnswers = new RecordedAnswers();
    private final Map<Variant, UntimedTasks> untimedTasks = new HashMap<>();
    private final Map<Variant, List<StepResult>> stepResults = new HashMap<>();
    private final Thread thread = Thread.currentThread();
    private volatile @Nullable String interruption;
    private @Nullable SetupException unsaved;
    private int slicedGroups;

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
        this.generator = new StepLoad.Generator(plan, driver);
        this.precision = plan.settings().traffic().precision().map(halfWidth -> new PrecisionGoal(plan, halfWidth));
    }

    void run() {
        for (List<Task> batch : plan.batches()) {
            stepResults.clear();
            for (Task task : batch) {
                UntimedTasks untimed = untimedTasks.get(task.variant());
                progress.begin(
                        task,
                        untimed == null
                                ? () -> new Activity("starting the server", Double.NaN)
                                : untimed.database::activity);
                stopIfAsked(draft(task));
            }
            List<Task> attempted =
                    batch.stream().filter(task -> !draft(task).failed()).toList();
            if (batch.get(0) instanceof Step) {
                measure(attempted.stream().map(Step.class::cast).toList());
            } else {
                attempted.forEach(task -> attempt(List.of(task), () -> perform(task)));
            }
            batch.forEach(task -> settle(task, attempted.contains(task)));
        }
        sessions.close();
        generator.injectors().ifPresent(Injectors::close);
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

    private interface Work {
        void run() throws InterruptedException;
    }

    /** A failure stops the variants of these tasks. */
    private void attempt(List<? extends Task> tasks, Work work) {
        try {
            work.run();
        } catch (InjectorLost e) {
            tasks.forEach(task -> fail(task, new Fault(String.valueOf(e.getMessage()))));
        } catch (InterruptedException | RuntimeException | OutOfMemoryError e) {
            tasks.forEach(task -> fail(task, e));
        }
    }

    private void fail(Task task, Throwable cause) {
        ResultDraft draft = draft(task);
        stopIfAsked(draft);
        if (!draft.failed()) {
            String message = explain(task, cause);
            draft.fail(message, !(cause instanceof Fault));
            if (plan.variants().size() > 1) {
                progress.say(task, "Stopped. " + message);
            }
        }
    }

    private void settle(Task task, boolean attempted) {
        ResultDraft draft = draft(task);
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

    private void perform(Task task) {
        ResultDraft draft = draft(task);
        if (task instanceof Task.Open open) {
            UntimedTasks untimed = new UntimedTasks(
                    plan,
                    new VariantDatabase(task.variant(), plan.settings(), open.clients(), sessions, driver.feeders()),
                    draft,
                    progress,
                    recordedAnswers);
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

        } else if (task instanceof Task.Finish finish) {
            untimed(task).finish(finish);
        } else if (task.round() == plan.rounds()) {
            draft.finish();
        }
    }

    /** Measures one step, on one variant or on several in slices. */
    private void measure(List<Step> steps) {
        List<PreparedStep> prepared = new ArrayList<>();
        for (Step step : steps) {
            attempt(List.of(step), () -> {
                if (step.kind() == Step.Kind.JOURNEY) {
                    accept(step, new Journey(plan, step, untimed(step)).run(driver, draft(step)));
                } else {
                    prepare(step).ifPresent(prepared::add);
                }
            });
        }
        attempt(steps, () -> {
            List<PreparedStep> all = new ArrayList<>(prepared);
            prepared.stream()
                    .filter(each -> plan.measuresRlsCost(each.step))
                    .forEach(each -> each.withoutPolicies(figures -> addCost(each.step, figures))
                            .ifPresent(all::add));
            if (all.size() > 1) {
                SliceRunner.run(generator, all, precision, ++slicedGroups);
            } else if (prepared.size() == 1 && calibration.isPresent()) {
                CalibrationRunner.run(generator, prepared.get(0), calibration.get());
            } else if (prepared.size() == 1) {
                new StepRunner(generator, prepared.get(0)).run();
            }
            prepared.forEach(PreparedStep::tidy);
        });
    }

    /** A workload that finds nothing fails its own step, and the run goes on. */
    private Optional<PreparedStep> prepare(Step step) {
        try {
            return Optional.of(new PreparedStep(
                    plan,
                    step,
                    untimed(step),
                    draft(step),
                    progress,
                    results -> accept(step, results),
                    cause -> fail(step, cause)));
        } catch (RecordedAnswers.NoResult e) {
            accept(step, unmeasured(step, Status.ERROR, List.of(new Problem(String.valueOf(e.getMessage()), 1))));
            return Optional.empty();
        }
    }

    private void addCost(Step step, WithoutPolicies figures) {
        Optional.ofNullable(stepResults.get(step.variant()))
                .ifPresent(results -> results.replaceAll(result -> result.with(figures)));
    }

    private List<StepResult> unmeasured(Step step, Status status, List<Problem> problems) {
        return step.subject().workloads().stream()
                .map(workload -> StepResult.unmeasured(
                        PreparedStep.key(step, workload.name(), step.pace(), false),
                        new StepVerdict(
                                step.variant().budgetMs(workload.name()),
                                status,
                                plan.enforces(step, workload.name()),
                                true),
                        problems))
                .toList();
    }

    /** A window that an interruption cut short measured nothing. */
    private void accept(Step step, List<StepResult> results) {
        if (interruption == null) {
            stepResults
                    .computeIfAbsent(step.variant(), variant -> new ArrayList<>())
                    .addAll(results);
            progress.measured(step, results);
        }
    }

    private void conclude(Step step, ResultDraft draft) {
        List<StepResult> results =
                stepResults.getOrDefault(step.variant(), unmeasured(step, Status.SKIPPED, List.of()));
        draft.steps.addAll(results);
        driver.conclude(step, results);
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
                : InternalFailure.describe(e);
        UntimedTasks untimed = untimedTasks.get(task.variant());
        return untimed == null ? message : untimed.database.withCauseOfDeath(message);
    }

    private ResultDraft draft(Task task) {
        return Objects.requireNonNull(drafts.get(task.variant()));
    }

    private UntimedTasks untimed(Task task) {
        return Objects.requireNonNull(untimedTasks.get(task.variant()));
    }
}
