package org.permbench.stats;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One load on two runs. The verdict rests on p50 alone.
 *
 * @param blocks the paired blocks of slices; 0 where whole steps are compared
 */
public record Comparison(
        Pairing pairing,
        SeriesKey load,
        int rounds,
        int blocks,
        Ratio p50,
        @Nullable Ratio p95,
        @Nullable Ratio tps,
        Verdict verdict) {

    /** Whether the host disturbed a round of either side. */
    public boolean disturbed() {
        return Stream.of(pairing.candidate(), pairing.reference())
                .flatMap(run -> run.series(load).stream())
                .anyMatch(Series::disturbed);
    }

    public boolean fails() {
        return verdict == Verdict.SLOWER && pairing.candidate().result().gate().check();
    }
}
