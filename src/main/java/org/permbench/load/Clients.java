package org.permbench.load;

import java.util.List;
import java.util.function.BooleanSupplier;

/** A step's connected clients, in this JVM or divided among injectors. One thread drives them. */
public interface Clients {
    /** The process ids of a target's backends. */
    List<Integer> backends(int target);

    /** Says whether a target is under load just now. Any thread may call what is returned. */
    BooleanSupplier underLoad(int target);

    /** Starts a new measurement, and primes the connections for it. */
    void prime(WindowRequest request) throws InterruptedException;

    /**
     * Runs the primed request's warm-up and window, and returns a measurement for each target when the last client has finished.
     *
     * @param onWindow called on this thread when the timed part is about to begin
     */
    List<Measurement> run(Runnable onWindow) throws InterruptedException;

    /** How long the clients' JVMs have spent compiling so far, on average. */
    long compilerMillis();

    /** Closes the connections, and forgets the targets. */
    void release();
}
