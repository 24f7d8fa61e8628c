package org.permbench.result;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.DataFormatException;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The response times of the right answers. All is null if there were none.
 *
 * @param histogram an HdrHistogram of nanoseconds, compressed, in Base64
 */
public record Latency(
        @Nullable Double p50Ms,
        @Nullable Double p95Ms,
        @Nullable Double p99Ms,
        @Nullable Double meanMs,
        @Nullable Double minMs,
        @Nullable Double maxMs,
        @Nullable String histogram) {

    public static final Latency NONE = new Latency(null, null, null, null, null, null, null);

    /** Every figure of a histogram of nanoseconds. */
    public static Latency of(AbstractHistogram nanos) {
        if (nanos.getTotalCount() == 0) {
            return NONE;
        }
        ByteBuffer buffer = ByteBuffer.allocate(nanos.getNeededByteBufferCapacity());
        int length = nanos.encodeIntoCompressedByteBuffer(buffer);
        return new Latency(
                millis(nanos, 50),
                millis(nanos, 95),
                millis(nanos, 99),
                Decimals.three(nanos.getMean() / 1e6),
                millis(nanos.getMinValue()),
                millis(nanos.getMaxValue()),
                Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
    }

    /** A percentile of a histogram of nanoseconds, as result files state it. */
    public static double millis(AbstractHistogram nanos, double percentile) {
        return millis(nanos.getValueAtPercentile(percentile));
    }

    /** Nanoseconds as milliseconds with three decimals. */
    public static double millis(long nanos) {
        return Decimals.three(nanos / 1e6);
    }

    /**
     * The histogram of nanoseconds, if there is one.
     *
     * @throws IllegalArgumentException if it is damaged
     */
    public Optional<Histogram> decode() {
        if (histogram == null) {
            return Optional.empty();
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(histogram));
            return Optional.of(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
        } catch (DataFormatException | RuntimeException e) {
            throw new IllegalArgumentException("the histogram cannot be decoded", e);
        }
    }
}
