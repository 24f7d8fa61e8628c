package org.permbench.verdict;

import java.util.List;
import org.permbench.stats.Ratio;
import org.permbench.stats.Verdict;

/**
 * What {@code advise} tried, and what came of it.
 *
 * @param failure why it stopped before the end, so that the changes were not tried together; empty if it did not
 * @param conditions the server and the load, as a sentence
 * @param kept in the order in which they apply; each was measured on top of those before it
 * @param together all of them against the original, measured anew
 * @param access how the access of all of them was compared with the original's; empty if nothing was kept
 * @param remaining the findings that are left, each after its workload's name
 */
public record Advice(
        String suite,
        String failure,
        String conditions,
        List<Trial> kept,
        List<Timing> together,
        String access,
        List<Trial> rejected,
        List<String> remaining,
        List<String> warnings) {

    /**
     * One candidate.
     *
     * @param remark what to know before applying it; may be empty
     * @param outcome how its access was checked if it was kept, and otherwise why it was rejected
     */
    public record Trial(String title, String sql, String remark, String outcome, List<Timing> timings) {}

    /**
     * One workload before and after a change, in slices.
     *
     * @param beforeMs the median of the blocks' p50, like {@code afterMs}
     * @param indexUpkeep whether it is no workload of the suite, but the writing of rows to a table with a new index
     */
    public record Timing(
            String workload,
            double beforeMs,
            double afterMs,
            Ratio p50,
            Ratio p95,
            Verdict verdict,
            boolean indexUpkeep) {
        /** Such as {@code 41.2 times faster (35.0 to 48.5)} or {@code +15.0% (+9.1% to +21.2%)}. */
        public String change() {
            Ratio.Interval interval = p50.interval();
            return interval != null && interval.high() <= 0.5
                    ? Figures.brief(1 / p50.estimate()) + " times faster (" + Figures.brief(1 / interval.high())
                            + " to " + Figures.brief(1 / interval.low()) + ")"
                    : Figures.change(p50);
        }

        public String text() {
            return workload + " " + change();
        }
    }
}
