package org.permbench.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.plan.Pace;

/** Two clients that each send a transaction every millisecond, and a window of 100 ms after 10 ms of warm-up. */
class PgbenchLogTest {
    private static final Pace PACE = Pace.closed(Duration.ofMillis(10), Duration.ofMillis(100));

    @TempDir
    Path folder;

    @Test
    void theWindowOpensWhenTheLastClientIsReady() throws IOException {
        log(0, 0, 200);
        log(1, 50, 200);

        PgbenchLog.TurnFigures figures = PgbenchLog.consume(folder, 1, PACE);

        assertThat(figures.whole()).isTrue();
        assertThat(figures.scripts().get(0).tps()).isEqualTo(2000.0);
    }

    @Test
    void aClientThatRunsOutCutsTheWindowShort() throws IOException {
        log(0, 0, 120);
        log(1, 50, 120);

        assertThat(PgbenchLog.consume(folder, 1, PACE).whole()).isFalse();
    }

    private void log(int client, int startMillis, int transactions) throws IOException {
        Files.write(
                folder.resolve(PgbenchLog.PREFIX + "." + client),
                IntStream.rangeClosed(1, transactions)
                        .mapToObj(n -> client + " " + n + " 1000 0 1 " + (startMillis + n) * 1000)
                        .toList());
    }
}
