package org.permbench.gatling;

import com.typesafe.scalalogging.Logger;
import io.gatling.core.action.Action;
import io.gatling.core.structure.ScenarioContext;
import io.gatling.javaapi.core.ActionBuilder;
import io.gatling.javaapi.core.Session;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Gatling's Scala {@code Action} for work that blocks. It leaves the event loop at once, and comes back when done. */
final class ThreadedAction implements Action {
    /** What a virtual user does off the event loop. */
    @FunctionalInterface
    interface Work {
        /** {@code askedNanos} is when the user arrived, before any wait for the executor. */
        Session perform(Session session, RequestLog log, long askedNanos) throws InterruptedException;
    }

    /** Work, and the threads that it is done on. */
    record Task(Executor executor, Work work) {}

    private final String name;
    private final Task task;
    private final RequestLog log;
    private final Action next;
    private Logger logger = Logger.apply(LoggerFactory.getLogger(ThreadedAction.class));

    private ThreadedAction(String name, Task task, ScenarioContext context, Action next) {
        this.name = name;
        this.task = task;
        this.log = new RequestLog(context.coreComponents().statsEngine());
        this.next = next;
    }

    /** {@code task} is asked when Gatling builds the scenario, before any user starts. */
    static ActionBuilder of(String name, Function<ScenarioContext, Task> task) {
        io.gatling.core.action.builder.ActionBuilder builder =
                (context, next) -> new ThreadedAction(name, task.apply(context), context, next);
        return () -> builder;
    }

    /** Gives each user a new thread. */
    static Task onOwnThread(Work work) {
        return new Task(
                job -> {
                    Thread thread = new Thread(job, "permbench-client");
                    thread.setDaemon(true);
                    thread.start();
                },
                work);
    }

    @Override
    public void execute(io.gatling.core.session.Session scala) {
        long asked = System.nanoTime();
        task.executor.execute(() -> {
            Session session = new Session(scala);
            Session after = session.markAsFailed();
            try {
                after = task.work.perform(session, log, asked);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                // A user that never went on would keep the simulation running for ever.
                if (!scala.eventLoop().isShuttingDown()) {
                    next.$bang(after.asScala());
                }
            }
        });
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Logger logger() {
        return logger;
    }

    /** The setter of Scala's {@code StrictLogging}, which Java has to spell out. */
    @Override
    public void com$typesafe$scalalogging$StrictLogging$_setter_$logger_$eq(Logger logger) {
        this.logger = logger;
    }
}
