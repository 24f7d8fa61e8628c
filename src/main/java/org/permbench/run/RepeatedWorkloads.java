package org.permbench.run;

import java.util.LinkedHashMap;
import java.util.Map;
import org.permbench.load.Measurement;

/** The windows that a journey's users ran on connections of their own, merged by workload. */
final class RepeatedWorkloads {
    /** Takes one workload's merged windows, and how many users ran one. */
    interface Visitor {
        void accept(String workload, int users, Measurement measurement);
    }

    private record Merged(Measurement measurement, int users, long firstStartNanos) {}

    private final Map<String, Merged> byWorkload = new LinkedHashMap<>();

    /** Takes a window that has just closed. Throughput is over the time from the first window's start to the last one's end. */
    synchronized void add(String workload, Measurement window) {
        long now = System.nanoTime();
        long start = now - window.windowNanos();
        Merged earlier = byWorkload.getOrDefault(workload, new Merged(new Measurement(1, false, 0), 0, start));
        Merged merged = new Merged(earlier.measurement, earlier.users + 1, Math.min(start, earlier.firstStartNanos));
        long longest = Math.max(merged.measurement.windowNanos(), window.windowNanos());
        merged.measurement.addFigures(window);
        merged.measurement.lasted(longest, now - merged.firstStartNanos);
        byWorkload.put(workload, merged);
    }

    synchronized void forEach(Visitor visitor) {
        byWorkload.forEach((workload, merged) -> visitor.accept(workload, merged.users, merged.measurement));
    }
}
