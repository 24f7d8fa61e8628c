package org.permbench.run;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.permbench.load.TransactionObserver;

/** The setting {@code progress}: throughput and latency at intervals during a window, in the form of pgbench's {@code --progress}. */
final class ProgressMeter implements TransactionObserver, AutoCloseable {
    private final org.HdrHistogram.Recorder latencies = new org.HdrHistogram.Recorder(3);
    private final LongAdder failed = new LongAdder();
    private final Duration interval;
    private final Consumer<String> say;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "permbench-progress-meter");
        thread.setDaemon(true);
        return thread;
    });
    private long intervals;

    @SuppressWarnings("FutureReturnValueIgnored") // The timer stops with close().
    ProgressMeter(Duration interval, Consumer<String> say) {
        this.interval = interval;
        this.say = say;
        timer.scheduleAtFixedRate(this::report, interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void timed(int client, int part, boolean right, long nanos) {
        if (right) {
            latencies.recordValue(nanos);
        } else {
            failed.increment();
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void report() {
        Histogram nanos = latencies.getIntervalHistogram();
        double seconds = interval.toNanos() / 1e9;
        intervals++;
        say.accept(String.format(
                Locale.ROOT,
                "progress: %.1f s, %.1f tps, lat %.3f ms stddev %.3f, %d failed",
                (double) intervals * seconds,
                (double) nanos.getTotalCount() / seconds,
                nanos.getMean() / 1e6,
                nanos.getStdDeviation() / 1e6,
                failed.sumThenReset()));
    }
}
