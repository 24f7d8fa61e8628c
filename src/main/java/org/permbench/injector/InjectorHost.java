package org.permbench.injector;

import java.util.List;
import java.util.Optional;

/** Where injectors run. */
interface InjectorHost extends AutoCloseable {
    /** Starts them all, and gives for each a process whose standard streams are the injector's. {@code password} is the value of {@link Injector#PASSWORD}. */
    List<Process> start(String password) throws InterruptedException;

    /** What became of one that has ended, if the host knows. */
    Optional<String> causeOfEnd(int index) throws InterruptedException;

    /** Removes them all. */
    @Override
    void close();
}
