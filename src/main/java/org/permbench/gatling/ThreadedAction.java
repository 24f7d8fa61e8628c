package org.permbench.gatling;

import com.typesafe.scalalogging.Logger;
import io.gatling.core.action.Action;
import io.gatling.core.structure.ScenarioContext;
import io.gatling.javaapi.core.ActionBuilder;
import io.gatling.javaapi.core.Session;
import java.util.concurrent.Executor;
import org.slf4j.LoggerFactory;

/** Gatling's Scala {@code Action} for work that blocks. It leaves the event loop at once, and comes back when done. */
final class ThreadedAction implements Action {
    /** Gives each piece of work a new thread. */
    static final Executor OWN_THREAD = work -> {
        Thread thread = new Thread(work, "permbench-client");
        thread.setDaemon(true);
        thread.start();
    };

    /** What a virtual user does off the event loop. */
    @FunctionalInterface
    interface Work {
        /** {@code askedNanos} is when the user arrived, before any wait for the executor. */
        Session perform(Session session, RequestLog log, long askedNanos) throws InterruptedException;
    }

    private final String name;
    private final Executor executor;
    private final Work work;
    private final RequestLog log;
    private final Action next;
    private Logger logger = Logger.apply(LoggerFactory.getLogger(ThreadedAction.class));

    private ThreadedAction(String name, Executor executor, Work work, ScenarioContext context, Action next) {
        this.name = name;
        this.executor = executor;
        this.work = work;
        this.log = new RequestLog(context.coreComponents().statsEngine());
        this.next = next;
    }

    static ActionBuilder of(String name, Executor executor, Work work) {
        io.gatling.core.action.builder.ActionBuilder builder =
                (context, next) -> new ThreadedAction(name, executor, work, context, next);
        return () -> builder;
    }

    @Override
    public void execute(io.gatling.core.session.Session scala) {
        long asked = System.nanoTime();
        executor.execute(() -> {
            Session session = new Session(scala);
            Session after = session.markAsFailed();
            try {
                after = work.perform(session, log, asked);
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
