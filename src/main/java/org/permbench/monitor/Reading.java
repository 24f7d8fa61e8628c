package org.permbench.monitor;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The counters of this JVM and its host at one moment.
 *
 * @param cpuNanos negative where the JVM cannot tell
 */
record Reading(
        long nanos,
        long cpuNanos,
        long compilingMillis,
        long gcPauseMillis,
        @Nullable HostTicks host) {
    static Reading take() {
        HostTicks host = HostTicks.read(Path.of("/proc"));
        long cpu = ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                ? system.getProcessCpuTime()
                : -1;
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long compiling = compiler != null && compiler.isCompilationTimeMonitoringSupported()
                ? compiler.getTotalCompilationTime()
                : 0;
        // ZGC and Shenandoah also report their concurrent cycles, which stop nothing.
        long pauses = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
        return new Reading(System.nanoTime(), cpu, compiling, pauses, host);
    }

    Consumption since(Reading start, boolean serverOnThisHost) {
        double seconds = (double) (nanos - start.nanos) / 1e9;
        return new Consumption(
                seconds,
                cpuNanos < 0 ? null : (double) (cpuNanos - start.cpuNanos) / 1e9 / seconds,
                (double) (compilingMillis - start.compilingMillis) / 1e3 / seconds,
                (double) (gcPauseMillis - start.gcPauseMillis),
                host == null || start.host == null ? null : host.since(start.host, serverOnThisHost));
    }
}
