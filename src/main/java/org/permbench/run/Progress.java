package org.permbench.run;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.plan.Plan;
import org.permbench.plan.PlanText;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.result.StepResult;
import org.permbench.seed.Activity;
import org.permbench.verdict.Figures;

/** Prints a line for each seed and step, and one now and then during a long one, with the time left. */
final class Progress implements AutoCloseable {
    private static final double QUIET_SECONDS_SEEDING = 5;
    private static final double QUIET_SECONDS_LOADING = 30;

    private final Plan plan;
    private final PrintStream out;
    private final int steps;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "permbench-progress");
        thread.setDaemon(true);
        return thread;
    });
    private double secondsAfterTask;
    private int stepsBegun;
    private @Nullable Task task;
    private Supplier<Activity> activity = () -> new Activity("", Double.NaN);
    private long taskStart;
    private long lastLine = System.nanoTime();

    @SuppressWarnings("FutureReturnValueIgnored") // The timer stops with close().
    Progress(Plan plan, PrintStream out) {
        this.plan = plan;
        this.out = out;
        this.steps = plan.steps().size();
        this.secondsAfterTask =
                plan.tasks().stream().mapToDouble(plan::estimatedSeconds).sum();
        timer.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    /** Every task of the plan is announced, in order, also one that is skipped. */
    synchronized void begin(Task next, Supplier<Activity> doing) {
        task = next;
        watch(doing);
        taskStart = System.nanoTime();
        secondsAfterTask -= plan.estimatedSeconds(next);
        stepsBegun += next instanceof Step ? 1 : 0;
    }

    synchronized void watch(Supplier<Activity> doing) {
        activity = doing;
    }

    /** A line about a task, led by its variant and round where the run has several. */
    synchronized void say(Task about, String text) {
        String where = (about.variant().title() + (plan.rounds() > 1 ? " round " + about.round() : "")).strip();
        out.println((where.isEmpty() ? "" : where + ": ") + text);
        lastLine = System.nanoTime();
    }

    synchronized void sayWithTimeLeft(Task about, String text) {
        say(about, text + " (" + PlanText.time(Math.max(0, secondsAfterTask)) + " left)");
    }

    synchronized void measured(Step step, List<StepResult> results) {
        for (StepResult result : results) {
            Double rate = result.key().rate();
            String load = result.key().trial() && rate != null
                    ? String.format(Locale.ROOT, "%s, %.0f/s", step.load(), rate)
                    : step.load();
            String figures = result.tps() == null
                    ? "no right answer"
                    : String.format(
                            Locale.ROOT,
                            "p50 %.3f ms, p95 %.3f ms, %.0f/s",
                            result.latency().p50Ms(),
                            result.latency().p95Ms(),
                            result.tps());
            sayWithTimeLeft(
                    step,
                    "[" + stepsBegun + "/" + steps + "] " + result.key().name() + ", " + load + ": "
                            + (result.wasNeverDrawn()
                                    ? "not drawn"
                                    : figures + ", " + result.verdict().status().text()));
            if (plan.settings().output().perCommand()) {
                out.println("statement latencies in milliseconds:");
                result.detail()
                        .statements()
                        .forEach(statement -> out.println(String.format(
                                Locale.ROOT, "%14.3f  %s", statement.meanMs(), Figures.line(statement.sql()))));
            }
        }
    }

    private synchronized void tick() {
        Task current = task;
        double quiet = (System.nanoTime() - Math.max(lastLine, taskStart)) / 1e9;
        if (current == null || quiet < (current instanceof Step ? QUIET_SECONDS_LOADING : QUIET_SECONDS_SEEDING)) {
            return;
        }
        Activity now = activity.get();
        double elapsed = (System.nanoTime() - taskStart) / 1e9;
        boolean known = now.done() > 0;
        double left =
                known ? elapsed * (1 - now.done()) / now.done() : Math.max(0, plan.estimatedSeconds(current) - elapsed);
        say(
                current,
                "  " + now.what() + (known ? ", " + Math.round(100 * now.done()) + "%" : "") + " after "
                        + PlanText.time(elapsed) + (left >= 1 ? ", about " + PlanText.time(left) + " to go" : "") + " ("
                        + PlanText.time(Math.max(0, secondsAfterTask) + left) + " left)");
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
