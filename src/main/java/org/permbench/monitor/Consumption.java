package org.permbench.monitor;

import org.jspecify.annotations.Nullable;
import org.permbench.result.Diagnosis.Usage;

/**
 * What was used during a window. Null means that it could not be measured.
 *
 * @param compilingCores the part of {@code generatorCores} that the JVM's compiler took
 */
record Consumption(
        double seconds,
        @Nullable Double generatorCores,
        double compilingCores,
        double gcPauseMs,
        @Nullable Host host) {

    /** The whole machine, which may have more processors than this JVM may use. */
    record Host(int processors, double stealShare, @Nullable Double otherCores) {}

    Usage usage() {
        return host == null
                ? new Usage(generatorCores, gcPauseMs, null, null)
                : new Usage(generatorCores, gcPauseMs, host.stealShare(), host.otherCores());
    }
}
