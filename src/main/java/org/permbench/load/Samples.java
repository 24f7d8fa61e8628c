package org.permbench.load;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Single transactions of one client, kept for Gatling. When the buffer is full it drops every second sample and keeps
 * half as many from then on, so it always holds an even share of the whole window.
 */
public final class Samples implements Serializable {
    /** Receives samples once the window has closed. */
    @FunctionalInterface
    public interface Sink {
        /** Times are milliseconds since the epoch, and their difference is rounded up. */
        void accept(int part, boolean right, long startMillis, long endMillis);
    }

    private static final long serialVersionUID = 1L;
    private static final int FIELDS = 3;

    private final int capacity;
    private long originMillis;
    private long[] buffer;
    private int size;
    private long seen;
    private long stride = 1;

    /** {@code originMillis} is when the clock read 0, since the epoch. */
    Samples(int capacity, long originMillis) {
        this.originMillis = originMillis;
        this.capacity = Math.max(2, capacity - capacity % 2);
        this.buffer = new long[Math.min(this.capacity, 1024) * FIELDS];
    }

    void add(int part, boolean right, long start, long end) {
        if (seen++ % stride != 0) {
            return;
        }
        if (size == capacity) {
            halve();
        } else if (size * FIELDS == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(capacity, size * 2) * FIELDS);
        }
        buffer[size * FIELDS] = right ? part : ~part;
        buffer[size * FIELDS + 1] = start;
        buffer[size * FIELDS + 2] = end;
        size++;
    }

    void shift(long millis) {
        originMillis += millis;
    }

    /** One in so many transactions is kept. */
    long stride() {
        return stride;
    }

    int size() {
        return size;
    }

    long seen() {
        return seen;
    }

    /** Keeps one in at least so many transactions. */
    void thinTo(long commonStride) {
        while (stride < commonStride) {
            halve();
        }
    }

    /** Returns how many they were. */
    int handOver(Sink sink) {
        for (int i = 0; i < size * FIELDS; i += FIELDS) {
            long start = originMillis + Math.floorDiv(buffer[i + 1], 1_000_000);
            long millis = (buffer[i + 2] - buffer[i + 1] + 999_999) / 1_000_000;
            boolean right = buffer[i] >= 0;
            sink.accept((int) (right ? buffer[i] : ~buffer[i]), right, start, start + millis);
        }
        return size;
    }

    private void halve() {
        size = (size + 1) / 2;
        for (int i = 1; i < size; i++) {
            System.arraycopy(buffer, 2 * i * FIELDS, buffer, i * FIELDS, FIELDS);
        }
        stride *= 2;
    }
}
