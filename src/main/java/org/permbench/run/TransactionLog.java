package org.permbench.run;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.permbench.input.SetupException;
import org.permbench.load.TransactionObserver;

/** The setting {@code log}: a line for each timed transaction of one window, in the format of pgbench's {@code --log}. */
final class TransactionLog implements TransactionObserver, AutoCloseable {
    private final Path file;
    private final PrintWriter out;
    private final long[] counts;

    TransactionLog(Path file, int clients) {
        this.file = file;
        this.counts = new long[clients];
        try {
            this.out = new PrintWriter(Files.newBufferedWriter(file));
        } catch (IOException e) {
            throw new SetupException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    /** The client, its transaction's number, the microseconds, the script's number, and the end in seconds and microseconds. */
    @Override
    public void timed(int client, int part, boolean right, long nanos) {
        Instant end = Instant.now();
        out.write(client + " " + ++counts[client] + " " + (right ? String.valueOf(nanos / 1000) : "failed") + " " + part
                + " " + end.getEpochSecond() + " " + end.getNano() / 1000 + "\n");
    }

    @Override
    public void close() {
        out.close();
        if (out.checkError()) {
            throw new SetupException(
                    "cannot write " + file + ". Make room there, or choose another folder with the setting out.");
        }
    }
}
