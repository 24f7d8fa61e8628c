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

    /** Threads for as many clients at once as the plan's largest step has. */
    Executor clientThreads();

    /** Takes a window's samples, once it has closed, and returns how many it took. */
    long take(Step step, Measurement measurement);

    /** Lets the tool's own users loose on a journey, which the run keeps open until they call {@link Journey#end}. */
    void open(Journey journey);

    /** Called once for every planned step, also one that failed or was never reached. */
    void conclude(Step step, List<StepResult> results);
}
