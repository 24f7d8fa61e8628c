package org.permbench.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.stats.LogRatio;
import org.permbench.stats.Ratio;
import org.permbench.verdict.Figures;

/** The setting {@code precision}: tells when comparisons are narrow enough. It never looks at where an interval lies. */
final class PrecisionGoal {
    /** A step goes on for at most this many times its duration. */
    static final int MOST_DURATIONS = 10;

    /** One workload of one variant against the reference, with the log ratios of this round's blocks so far. */
    @SuppressWarnings("ArrayRecordComponent") // Contrasts are never compared.
    record Contrast(Step step, String workload, double[] logRatios) {
        private List<Object> identity() {
            return List.of(step.variant(), step.key(), workload);
        }
    }

    private final double halfWidth;
    private final int rounds;
    private final int family;
    private final Map<List<Object>, List<double[]>> earlierRounds = new HashMap<>();

    PrecisionGoal(Plan plan, double halfWidth) {
        this.halfWidth = halfWidth;
        this.rounds = plan.rounds();
        // Each variant but the first is compared with the first, and each with its baseline.
        int baselines = plan.settings().gates().baselines().isEmpty() ? 0 : 1;
        this.family = plan.slicedGroups().stream()
                .filter(group -> group.get(0).round() == 1)
                .mapToInt(group -> (group.size() - 1 + baselines * group.size())
                        * group.get(0).subject().members().size())
                .sum();
    }

    /** Whether more blocks are of no use: the interval is narrow enough, or only more rounds could make it so. */
    boolean isSettled(Contrast contrast) {
        double goal = goal(contrast);
        return estimate(contrast)
                .filter(ratio -> (ratio.allowance() < goal
                                ? Math.hypot(ratio.sampleMargin(family), ratio.allowance())
                                : ratio.sampleMargin(family))
                        <= goal)
                .isPresent();
    }

    /** Ends a contrast's round. After the last, it returns a warning if the goal was missed. */
    Optional<String> finish(Contrast contrast) {
        Optional<Double> reached =
                estimate(contrast).map(ratio -> ratio.ratio(family).interval()).map(Ratio.Interval::halfWidth);
        if (contrast.logRatios.length > 0) {
            earlierRounds
                    .computeIfAbsent(contrast.identity(), key -> new ArrayList<>())
                    .add(contrast.logRatios);
        }
        if (contrast.step.round() < rounds
                || reached.filter(width -> width <= halfWidth).isPresent()) {
            return Optional.empty();
        }
        int needed = (int) Math.floor(Math.pow(LogRatio.SERVER_ALLOWANCE / Math.log1p(halfWidth), 2)) + 1;
        return Optional.of(contrast.workload + ", " + contrast.step.load() + ": gave up on a precision of "
                + Figures.percent(halfWidth)
                + reached.map(width -> ", at " + Figures.percent(width)).orElse("")
                + (needed > rounds
                        ? ". Two servers differ by more than that, so it takes rounds=" + needed + " or more."
                        : ", after at most " + MOST_DURATIONS
                                + " times the duration. Raise duration or rounds, or quiet the host."));
    }

    /** The margin of the log ratio that this round aims for. The rounds still to come will narrow it further. */
    private double goal(Contrast contrast) {
        return Math.log1p(halfWidth) * Math.sqrt((double) rounds / contrast.step.round());
    }

    private Optional<LogRatio> estimate(Contrast contrast) {
        List<double[]> all = new ArrayList<>(earlierRounds.getOrDefault(contrast.identity(), List.of()));
        all.add(contrast.logRatios);
        return contrast.logRatios.length == 0
                ? Optional.empty()
                : Optional.of(LogRatio.sliced(all)).filter(LogRatio::hasInterval);
    }
}
