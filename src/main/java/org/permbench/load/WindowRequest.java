package org.permbench.load;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.permbench.plan.Pace;

/**
 * One window for a {@link ClientGroup} to run, as plain data.
 *
 * @param pace for each of the group's targets
 * @param slicing how the targets take turns; null for a single target that has the clients to itself
 * @param elapsedNanos how much of each target's step earlier windows took, which places this one on its timeline
 * @param sampleLimit the most single transactions to keep for each target, beside the figures that count them all
 */
public record WindowRequest(Pace pace, @Nullable Slicing slicing, List<Long> elapsedNanos, long seed, int sampleLimit)
        implements Serializable {
    /** A slice starts with a lead-in, in which the host's caches fill. Its transactions are checked, and not timed. */
    public record Slicing(Duration leadIn, Duration length) implements Serializable {}

    public WindowRequest {
        elapsedNanos = List.copyOf(elapsedNanos);
    }

    /** The only window of a step on one target. */
    public static WindowRequest whole(Pace pace, long seed, int sampleLimit) {
        return new WindowRequest(pace, null, List.of(0L), seed, sampleLimit);
    }
}
