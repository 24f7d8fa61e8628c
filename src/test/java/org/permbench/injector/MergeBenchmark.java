package org.permbench.injector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.permbench.client.Client;
import org.permbench.client.ClientLogin;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.client.Sessions;
import org.permbench.load.ClientGroup;
import org.permbench.load.Measurement;
import org.permbench.load.Target;
import org.permbench.load.WindowRequest;
import org.permbench.load.WorkloadPicker;
import org.permbench.plan.Pace;
import org.permbench.script.Script;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** Times the coordinator's part in a window of 100 injectors: one real window's result arrives 100 times. docs/results.md has the command. */
final class MergeBenchmark {
    private static final int INJECTORS = 100;
    private static final int CLIENTS_EACH = 16;

    @Test
    void measure() throws Exception {
        WindowRequest request = WindowRequest.whole(Pace.closed(Duration.ZERO, Duration.ofSeconds(10)), 1, 1_000_000);
        byte[] line = MessageStream.encode(new Message.Measured(window(share(0).of(request)), 0, 1, 0));
        long heapBefore = heapInUse();
        long start = System.nanoTime();

        WindowMerge merge = new WindowMerge(1, request);
        for (int i = 0; i < INJECTORS; i++) {
            CompletableFuture<Message> answer = new CompletableFuture<>();
            new MessageStream(
                            new ByteArrayInputStream(line),
                            OutputStream.nullOutputStream(),
                            answer::complete,
                            () -> answer.cancel(false))
                    .close();
            merge.add(share(i), (Message.Measured) answer.join(), new ClockOffset(0, 0, 0), 1);
        }
        Measurement whole = merge.whole();

        double seconds = (System.nanoTime() - start) / 1e9;
        long kept = heapInUse() - heapBefore;
        System.out.printf(
                Locale.ROOT,
                "%d results of %d kB, %,d transactions in all: %.2f s, and %d MB kept%n",
                INJECTORS,
                line.length >> 10,
                whole.transactions(),
                seconds,
                kept >> 20);
        assertThat(whole.transactions()).isPositive().matches(all -> all % INJECTORS == 0);
    }

    private static ClientShare share(int index) {
        return new ClientShare(index, INJECTORS, INJECTORS * CLIENTS_EACH);
    }

    private static Measurement window(WindowRequest request) throws InterruptedException {
        try (Database server = Servers.open(
                        new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), CLIENTS_EACH, false, false));
                Sessions sessions = new Sessions()) {
            ClientLogin login =
                    new ClientLogin(server.owner(), Protocol.SIMPLE, Duration.ZERO, new Client.Setup(Map.of(), 1, 1));
            Job job = new Job(
                    "one",
                    Script.parse("one", "select 1;"),
                    null,
                    Answer.DEFAULT,
                    Feed.NONE,
                    Set.of(),
                    Protocol.SIMPLE);
            ClientGroup group = new ClientGroup(client -> new Thread(client).start());
            group.connect(
                    new Target(
                            id -> login.connect(sessions, id),
                            new WorkloadPicker(List.of(new WorkloadPicker.Part(job, 1, Draw.UNIFORM)), false, 1)),
                    CLIENTS_EACH);
            return group.run(request, () -> {}).get(0);
        }
    }

    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
