package org.permbench.injector;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Clock;
import org.permbench.input.SetupException;

/** The coordinator's conversations with its running injectors. It notices one that ends or falls silent whenever it waits. */
final class InjectorLinks implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);
    private static final long POLL_MILLIS = 200;

    /** {@code message} is null at the end of the stream. {@code nanos} is when it came, by the coordinator's clock. */
    record Received(int index, @Nullable Message message, long nanos) {}

    private final InjectorHost host;
    private final List<MessageStream> streams = new ArrayList<>();
    private final BlockingQueue<Received> received = new LinkedBlockingQueue<>();

    InjectorLinks(InjectorHost host) {
        this.host = host;
    }

    void open(String password) throws InterruptedException {
        for (Process process :
                host.start(Base64.getEncoder().encodeToString(password.getBytes(StandardCharsets.UTF_8)))) {
            int index = streams.size();
            streams.add(new MessageStream(
                    process.getInputStream(),
                    process.getOutputStream(),
                    message -> {
                        if (!(message instanceof Message.Alive)) {
                            received.add(new Received(index, message, Clock.SYSTEM.now()));
                        }
                    },
                    () -> received.add(new Received(index, null, 0))));
        }
    }

    void send(int index, Message message) {
        streams.get(index).send(message);
    }

    /** To the first so many. */
    void sendAll(int injectors, Message message) {
        byte[] line = MessageStream.encode(message);
        streams.subList(0, injectors).forEach(stream -> stream.send(line));
    }

    /** One answer from each of the first so many, in their order. */
    <T extends Message> List<T> answers(int injectors, Class<T> kind) throws InterruptedException {
        Map<Integer, T> answers = new TreeMap<>();
        while (answers.size() < injectors) {
            Received next = next();
            answers.put(next.index(), kind.cast(next.message()));
        }
        return List.copyOf(answers.values());
    }

    Received next() throws InterruptedException {
        return nextBefore(Long.MAX_VALUE).orElseThrow();
    }

    /** The next answer from any of them, unless the coordinator's clock reaches this time first. */
    Optional<Received> nextBefore(long nanos) throws InterruptedException {
        for (long left = nanos - Clock.SYSTEM.now(); left > 0; left = nanos - Clock.SYSTEM.now()) {
            Received next =
                    received.poll(Math.min(left, TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS)), TimeUnit.NANOSECONDS);
            if (next == null) {
                refuseSilence();
            } else if (next.message() == null) {
                throw lost(next.index(), "has ended");
            } else if (next.message() instanceof Message.Failed failed) {
                String message = name(next.index()) + ": " + failed.message();
                throw failed.setup() ? new SetupException(message) : new InjectorLost(message);
            } else {
                return Optional.of(next);
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        streams.forEach(MessageStream::close);
        host.close();
    }

    private void refuseSilence() throws InterruptedException {
        for (int i = 0; i < streams.size(); i++) {
            if (streams.get(i).silence().compareTo(LONGEST_SILENCE) > 0) {
                throw lost(i, "has been silent for " + LONGEST_SILENCE.toSeconds() + " s");
            }
        }
    }

    private InjectorLost lost(int index, String what) throws InterruptedException {
        String said = streams.get(index).lastText();
        return new InjectorLost(name(index) + " " + what
                + host.causeOfEnd(index).map(cause -> ": " + cause).orElse("") + "."
                + (said.isEmpty() || said.equals(Injector.BANNER) || said.startsWith("Picked up")
                        ? ""
                        : " Its last line was: " + said));
    }

    private String name(int index) {
        return "Injector " + index + " of " + streams.size();
    }
}
