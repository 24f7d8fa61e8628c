package org.permbench.run;

import java.util.List;
import java.util.concurrent.Executor;
import org.permbench.load.Measurement;
import org.permbench.plan.Step;
import org.permbench.result.StepResult;
import org.permbench.seed.FeederSource;

/** What a run needs from the load tool around it. The run calls it from one thread, in the plan's order. */
public interface Driver {
    FeederSource feeders();

    /** Waits for the step's clients, and returns their threads: one for each. */
    Executor clients(Step step) throws InterruptedException;

    /** Takes a window's samples, once it has closed, and returns how many it took. */
    long take(Step step, Measurement measurement);

    /** The step has no more use for its clients. It may be called more than once. */
    void release(Step step);

    /** Called once for every planned step, also one that failed or was never reached. */
    void conclude(Step step, List<StepResult> results);
}
