package org.permbench.calibrate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.permbench.plan.Pace;
import org.permbench.result.Slices;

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

    /** Each script's figures, and whether every client lasted for at least nine tenths of the window. */
    record TurnFigures(List<Slices.Block> scripts, boolean whole) {}

    private PgbenchLog() {}

    /**
     * Reads the logs in a folder, deletes them, and returns each script's figures. pgbench has no warm-up, so the window is
     * cut out afterwards, by permbench's own rule: the warm-up starts when every client has primed its connection, and a
     * transaction counts if it started within the window. The window closes early if a client runs out of transactions.
     */
    static TurnFigures consume(Path folder, int scripts, Pace pace) throws IOException {
        List<Line> all = new ArrayList<>();
        long primed = 0;
        long firstDone = Long.MAX_VALUE;
        for (Path log : logs(folder)) {
            try (Stream<Line> stream = lines(log)) {
                List<Line> lines = stream.toList();
                if (!lines.isEmpty()) {
                    primed = Math.max(
                            primed,
                            lines.get((int) Math.min(pace.primingTransactions(scripts), lines.size() - 1)).startMicros);
                    firstDone = Math.min(firstDone, lines.get(lines.size() - 1).startMicros);
                }
                all.addAll(lines);
            }
            Files.delete(log);
        }
        long start = primed + pace.warmup().toNanos() / 1000;
        long end = Math.min(start + pace.duration().toNanos() / 1000, firstDone);
        List<Histogram> latencies =
                Stream.generate(() -> new Histogram(3)).limit(scripts).toList();
        all.stream()
                .filter(line -> line.startMicros >= start && line.startMicros < end)
                .forEach(line -> latencies.get(line.script).recordValue(line.micros * 1000));
        long nanos = (end - start) * 1000;
        return new TurnFigures(
                latencies.stream().map(script -> Slices.Block.of(script, nanos)).toList(),
                nanos >= pace.duration().toNanos() * 9 / 10);
    }

    private static List<Path> logs(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).startsWith(PREFIX + "."))
                    .toList();
        }
    }

    @SuppressWarnings("StreamResourceLeak") // The callers close it.
    private static Stream<Line> lines(Path log) throws IOException {
        return Files.lines(log).filter(text -> !text.contains("failed")).map(Line::parse);
    }
}
