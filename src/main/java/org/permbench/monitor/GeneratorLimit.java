package org.permbench.monitor;

import static org.permbench.monitor.WaitProfile.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Tells when a step measured permbench more than the server. */
final class GeneratorLimit {
    /** Well above the half that a generator takes when it merely shares the cores with a server. */
    private static final double MOST = 0.75;

    private static final double NEARLY_ALL = 0.9;
    private static final double GC_SHARE = 0.05;
    private static final double GC_FLOOR_MS = 100;

    private GeneratorLimit() {}

    /** {@code threads} is how many clients could be busy at once. */
    static List<String> warnings(Consumption used, WaitProfile waits, int threads, int processors) {
        List<String> warnings = new ArrayList<>();
        Double cores = used.generatorCores();
        if (cores != null) {
            int usable = Math.max(1, Math.min(threads, processors));
            boolean busy = cores >= MOST * processors || cores - used.compilingCores() >= MOST * usable;
            if (waits.isEmpty() ? cores >= NEARLY_ALL * processors : busy && waits.waitingForClients() >= MOST) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "The generator, not the server, was the limit: it used %.1f of %d cores%s. "
                                + "Give it more cores or a longer warm-up.",
                        cores,
                        processors,
                        waits.isEmpty()
                                ? ""
                                : ", and the server waited for it " + percent(waits.waitingForClients())
                                        + " of the time"));
            }
        }
        double paused = used.gcPauseMs() / 1e3 / used.seconds();
        if (paused >= GC_SHARE && used.gcPauseMs() >= GC_FLOOR_MS) {
            warnings.add("The generator stood still for garbage collection " + percent(paused)
                    + " of the time, which counts as latency. Give it a larger heap.");
        }
        return warnings;
    }
}
