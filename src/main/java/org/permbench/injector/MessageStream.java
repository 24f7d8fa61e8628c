package org.permbench.injector;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.permbench.load.InternalFailure;

/**
 * Messages over a pair of byte streams, one to a line. Any other line is text from the JVM or from kubectl, of which the last
 * is kept. Writing happens on a thread of its own, as the other side may have stopped reading.
 */
final class MessageStream implements AutoCloseable {
    private static final String MARK = "permbench-message ";
    private static final ObjectInputFilter OURS = ObjectInputFilter.Config.createFilter(
            "org.permbench.**;org.HdrHistogram.**;java.lang.*;java.util.*;java.util.concurrent.atomic.*;java.time.*;!*");
    private static final byte[] ALIVE = encode(new Message.Alive());

    private final OutputStream out;
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor(MessageStream::daemon);
    private volatile long lastHeard = System.nanoTime();
    private volatile String lastText = "";

    /** Both callbacks run on the reading thread. */
    @SuppressWarnings("FutureReturnValueIgnored")
    MessageStream(InputStream in, OutputStream out, Consumer<Message> onMessage, Runnable onEnd) {
        this.out = out;
        daemon(() -> {
                    read(in, onMessage);
                    onEnd.run();
                })
                .start();
        writer.scheduleWithFixedDelay(() -> write(ALIVE), 0, 1, TimeUnit.SECONDS);
    }

    /** A line that can be sent to any number of streams. */
    static byte[] encode(Message message) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        line.writeBytes(MARK.getBytes(StandardCharsets.US_ASCII));
        try (ObjectOutputStream objects = new ObjectOutputStream(new BufferedOutputStream(
                new GZIPOutputStream(Base64.getEncoder().wrap(line))))) {
            objects.writeObject(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        line.write('\n');
        return line.toByteArray();
    }

    void send(Message message) {
        send(encode(message));
    }

    void send(byte[] line) {
        if (!writer.isShutdown()) {
            writer.execute(() -> write(line));
        }
    }

    /** The time since the last byte came. */
    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** Empty if there was none. */
    String lastText() {
        return lastText;
    }

    @Override
    public void close() {
        writer.shutdownNow();
    }

    private void write(byte[] line) {
        try {
            out.write(line);
            out.flush();
        } catch (IOException gone) {
            // The reading thread finds the end of the stream, and reports it.
        }
    }

    private void read(InputStream in, Consumer<Message> onMessage) {
        InputStream heard = new ProxyInputStream(in) {
            @Override
            protected void afterRead(int bytes) {
                lastHeard = System.nanoTime();
            }
        };
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(heard, StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(MARK)) {
                    onMessage.accept(decode(line));
                } else if (!line.isBlank() && !Character.isWhitespace(line.charAt(0))) {
                    lastText = line;
                }
            }
        } catch (ObjectStreamException | ClassNotFoundException e) {
            lastText = "the other side is of another version of permbench";
        } catch (IOException | IllegalArgumentException cutShort) {
            // To the reader, a broken stream has ended.
        } catch (OutOfMemoryError e) {
            lastText = InternalFailure.describe(e);
        }
    }

    private static Message decode(String line) throws IOException, ClassNotFoundException {
        byte[] bytes = Base64.getDecoder().decode(line.substring(MARK.length()));
        try (ObjectInputStream objects =
                new ObjectInputStream(new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(bytes))))) {
            objects.setObjectInputFilter(OURS);
            return (Message) objects.readObject();
        }
    }

    static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "permbench-injector");
        thread.setDaemon(true);
        return thread;
    }
}
