package org.permbench.result;

import java.util.List;
import org.HdrHistogram.AbstractHistogram;
import org.jspecify.annotations.Nullable;

/**
 * How a step that took turns with other variants was measured.
 *
 * @param group shared by the steps of one invocation that took turns with each other
 * @param sliceMs the length of a slice in the last block
 * @param pinned whether each client was kept on one CPU with its backends
 * @param blocks in order; the blocks of a group's steps pair up by their place
 */
public record Slices(int group, double sliceMs, boolean pinned, List<Block> blocks) {
    public Slices {
        sliceMs = Decimals.three(sliceMs);
        blocks = List.copyOf(blocks);
    }

    /** One workload's figures in one block, to the nanosecond. They are null if it had no right answer there. */
    public record Block(
            @Nullable Double p50Ms,
            @Nullable Double p95Ms,
            @Nullable Double tps) {
        public Block {
            tps = Decimals.threeOrNull(tps);
        }

        /** From the response times of the right answers, and the time in which they came. */
        public static Block of(AbstractHistogram nanos, long overNanos) {
            return nanos.getTotalCount() == 0
                    ? new Block(null, null, null)
                    : new Block(
                            nanos.getValueAtPercentile(50) / 1e6,
                            nanos.getValueAtPercentile(95) / 1e6,
                            nanos.getTotalCount() * 1e9 / overNanos);
        }
    }
}
