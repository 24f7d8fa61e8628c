package org.permbench.monitor;

import static org.permbench.monitor.WaitProfile.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.permbench.result.StepDetail.Second;

/** Finds signs that a step did not run under steady conditions, and gives a phrase for each. */
final class Disturbances {
    private static final double STEAL_SHARE = 0.05;
    private static final double OTHER_SHARE = 0.1;
    private static final double OTHER_FLOOR_CORES = 0.25;

    /** Less CPU time than this is within the rounding of the kernel's ticks. */
    private static final double MEASURABLE_SECONDS = 0.1;

    private static final double DRIFT_RATIO = 1.25;
    private static final double STALL_RATIO = 0.5;
    private static final int FEWEST_SECONDS = 6;

    /** With fewer transactions in a second, chance alone moves its figures by as much as a drift. */
    private static final int FEWEST_TRANSACTIONS = 200;

    private Disturbances() {}

    /** Compares the medians of the window's halves, and looks for a second in which the throughput collapsed. */
    static List<String> drift(List<Second> timeline) {
        if (timeline.size() < FEWEST_SECONDS) {
            return List.of();
        }
        List<Second> early = timeline.subList(0, timeline.size() / 2);
        List<Second> late = timeline.subList(timeline.size() / 2, timeline.size());
        ToDoubleFunction<Second> throughput = second -> (double) second.transactions();
        if (Math.max(median(early, throughput), median(late, throughput)) < FEWEST_TRANSACTIONS) {
            return List.of();
        }
        if (differ(early, late, throughput)) {
            return List.of(String.format(
                    Locale.ROOT,
                    "throughput drifted from %.0f to %.0f a second",
                    median(early, throughput),
                    median(late, throughput)));
        }
        ToDoubleFunction<Second> p50 = second -> Objects.requireNonNullElse(second.p50Ms(), 0.0);
        if (differ(early, late, p50)) {
            return List.of(String.format(
                    Locale.ROOT, "p50 drifted from %.3f to %.3f ms", median(early, p50), median(late, p50)));
        }
        double usual = median(timeline, throughput);
        // The last second may be a part of one.
        return timeline.subList(0, timeline.size() - 1).stream()
                .filter(second -> throughput.applyAsDouble(second) < STALL_RATIO * usual)
                .limit(1)
                .map(second -> String.format(
                        Locale.ROOT,
                        "throughput fell from %.0f to %d in second %d",
                        usual,
                        second.transactions(),
                        second.second()))
                .toList();
    }

    static List<String> ofHost(Consumption used) {
        List<String> signs = new ArrayList<>();
        Consumption.Host host = used.host();
        if (host == null) {
            return signs;
        }
        double stolenSeconds = host.stealShare() * host.processors() * used.seconds();
        if (host.stealShare() >= STEAL_SHARE && stolenSeconds >= MEASURABLE_SECONDS) {
            signs.add("the hypervisor took " + percent(host.stealShare()) + " of the CPU time");
        }
        Double other = host.otherCores();
        if (other != null
                && other >= Math.max(OTHER_FLOOR_CORES, OTHER_SHARE * host.processors())
                && other * used.seconds() >= MEASURABLE_SECONDS) {
            signs.add(String.format(Locale.ROOT, "other processes used %.1f of %d cores", other, host.processors()));
        }
        return signs;
    }

    private static boolean differ(List<Second> early, List<Second> late, ToDoubleFunction<Second> figure) {
        double before = median(early, figure);
        double after = median(late, figure);
        return Math.max(before, after) > DRIFT_RATIO * Math.min(before, after);
    }

    private static double median(List<Second> seconds, ToDoubleFunction<Second> figure) {
        double[] sorted = seconds.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
