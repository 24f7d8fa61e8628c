package org.permbench.calibrate;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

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

    /**
     * Reads the logs in a folder and deletes them. pgbench has no warm-up, so the window is cut out afterwards, by
     * permbench's own rule: a transaction counts if it started within it.
     */
    static List<Histogram> consume(Path folder, int scripts, Duration warmup, Duration duration) throws IOException {
        List<Path> logs;
        try (Stream<Path> files = Files.list(folder)) {
            logs = files.filter(file -> String.valueOf(file.getFileName()).startsWith(PREFIX + "."))
                    .toList();
        }
        long first = Long.MAX_VALUE;
        for (Path log : logs) {
            try (Stream<String> lines = Files.lines(log)) {
                first = Math.min(
                        first,
                        lines.filter(PgbenchLog::succeeded)
                                .findFirst()
                                .map(text -> Line.parse(text).startMicros)
                                .orElse(first));
            }
        }
        List<Histogram> histograms =
                Stream.generate(() -> new Histogram(3)).limit(scripts).toList();
        for (Path log : logs) {
            try (BufferedReader reader = Files.newBufferedReader(log)) {
                for (String text = reader.readLine(); text != null; text = reader.readLine()) {
                    if (succeeded(text)) {
                        Line line = Line.parse(text);
                        long sinceWindow = (line.startMicros - first) * 1000 - warmup.toNanos();
                        if (sinceWindow >= 0 && sinceWindow < duration.toNanos()) {
                            histograms.get(line.script).recordValue(line.micros * 1000);
                        }
                    }
                }
            }
            Files.delete(log);
        }
        return histograms;
    }

    private static boolean succeeded(String line) {
        return !line.contains("failed");
    }
}
