package org.permbench.calibrate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.permbench.plan.Pace;

/** pgbench's per-transaction logs, one for each thread. */
final class PgbenchLog {
    static final String PREFIX = "log";

    /** A line has the client, the transaction's number, its microseconds, the script, and its end in seconds and microseconds. */
    private record Line(int script, long startMicros, long micros) {
        static Line parse(String text) {
            String[] fields = text.split(" ", -1);
            long micros = Long.parseLong(fields[2]);
            return new Line(
                    Integer.parseInt(fields[3]),
                    Long.parseLong(fields[4]) * 1_000_000 + Long.parseLong(fields[5]) - micros,
                    micros);
        }
    }

    private PgbenchLog() {}

    /** The latencies in nanoseconds of each script, and the length of the window that they came from. */
    record Window(List<Histogram> latencies, double seconds) {}

    /**
     * Reads the logs in a folder and deletes them. pgbench has no warm-up, so the window is cut out afterwards, by
     * permbench's own rule: the warm-up starts when every client has primed its connection, and a transaction counts if
     * it started within the window. Slow priming shortens the window, as the run had only {@code runSeconds}.
     */
    static Window consume(Path folder, int scripts, Pace pace, long runSeconds) throws IOException {
        List<Path> logs;
        try (Stream<Path> files = Files.list(folder)) {
            logs = files.filter(file -> String.valueOf(file.getFileName()).startsWith(PREFIX + "."))
                    .toList();
        }
        long first = Long.MAX_VALUE;
        long primed = 0;
        for (Path log : logs) {
            try (Stream<Line> lines = lines(log)) {
                LongSummaryStatistics starts = lines.limit(pace.primingTransactions(scripts) + 1)
                        .mapToLong(Line::startMicros)
                        .summaryStatistics();
                first = Math.min(first, starts.getMin());
                primed = Math.max(primed, starts.getMax());
            }
        }
        long start = primed + pace.warmup().toNanos() / 1000;
        long end = primed == 0
                ? start
                : Math.min(start + pace.duration().toNanos() / 1000, first + runSeconds * 1_000_000);
        List<Histogram> latencies =
                Stream.generate(() -> new Histogram(3)).limit(scripts).toList();
        for (Path log : logs) {
            try (Stream<Line> lines = lines(log)) {
                lines.filter(line -> line.startMicros >= start && line.startMicros < end)
                        .forEach(line -> latencies.get(line.script).recordValue(line.micros * 1000));
            }
            Files.delete(log);
        }
        return new Window(latencies, (end - start) / 1e6);
    }

    @SuppressWarnings("StreamResourceLeak") // The callers close it.
    private static Stream<Line> lines(Path log) throws IOException {
        return Files.lines(log).filter(text -> !text.contains("failed")).map(Line::parse);
    }
}
