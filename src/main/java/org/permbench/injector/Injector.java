package org.permbench.injector;

import com.sun.management.OperatingSystemMXBean;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.permbench.client.ClientLogin;
import org.permbench.client.Clock;
import org.permbench.client.Sessions;
import org.permbench.input.PermbenchVersion;
import org.permbench.input.SetupException;
import org.permbench.load.ClientGroup;
import org.permbench.load.InternalFailure;
import org.permbench.load.Measurement;
import org.permbench.load.Target;

/**
 * The program in an injector's pod: a client group that takes its orders on standard input, and answers on standard output.
 * It exits when its coordinator is gone, and always with a failure, which ends the Job and lets Kubernetes remove it.
 */
public final class Injector {
    /** The variable that holds the database's password, in Base64: a JVM reads its environment by the locale, which in a pod may be ASCII. */
    static final String PASSWORD = "PERMBENCH_PASSWORD";

    static final String BANNER = "This is a permbench injector. It waits for the run that started it.";

    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

    private final BlockingQueue<Message> orders = new LinkedBlockingQueue<>();
    private final Sessions sessions = new Sessions();
    private final ClientGroup group = new ClientGroup(Executors.newCachedThreadPool(MessageStream::daemon));
    private final CompletableFuture<MessageStream> coordinator = new CompletableFuture<>();
    private volatile boolean ended;
    private volatile Message.@Nullable Greeting place;
    private ClientShare share = new ClientShare(0, 1, 1);
    private long warmupNanos;

    private Injector() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.out.println(BANNER);
        System.err.println(new Injector().serve());
        System.exit(1);
    }

    /** Returns why it ended. */
    private String serve() throws InterruptedException {
        Thread main = Thread.currentThread();
        MessageStream stream =
                new MessageStream(System.in, new FileOutputStream(FileDescriptor.out), this::receive, () -> end(main));
        coordinator.complete(stream);
        MessageStream.daemon(() -> {
                    while (stream.silence().compareTo(place == null ? KubernetesJob.START_LIMIT : LONGEST_SILENCE)
                            < 0) {
                        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
                    }
                    end(main);
                })
                .start();
        while (!ended) {
            try {
                obey(orders.take()).ifPresent(stream::send);
            } catch (SetupException e) {
                stream.send(new Message.Failed(String.valueOf(e.getMessage()), true));
            } catch (OutOfMemoryError e) {
                stream.send(new Message.Failed("it ran out of memory. Raise injector-memory.", true));
            } catch (RuntimeException e) {
                stream.send(new Message.Failed(InternalFailure.describe(e), false));
            } catch (InterruptedException onlyAtTheEnd) {
                break;
            }
        }
        return stream.lastText().isEmpty() ? "The run has ended." : stream.lastText();
    }

    private void end(Thread main) {
        ended = true;
        sessions.close();
        main.interrupt();
    }

    /** Some messages cannot wait for the order that is under way. */
    private void receive(Message message) {
        if (message instanceof Message.TimeQuery) {
            coordinator.join().send(new Message.Time(Clock.SYSTEM.now(), System.currentTimeMillis()));
        } else if (message instanceof Message.Stop stop) {
            group.stop(stop.why());
        } else if (!(message instanceof Message.Alive)) {
            orders.add(message);
        }
    }

    private Optional<Message> obey(Message order) throws InterruptedException {
        if (order instanceof Message.Greeting greeting) {
            place = greeting;
            return Optional.of(new Message.Ready(
                    PermbenchVersion.get(), Runtime.getRuntime().availableProcessors()));
        } else if (order instanceof Message.Connect connect) {
            return Optional.of(connect(connect, Objects.requireNonNull(place)));
        } else if (order instanceof Message.Prime prime) {
            warmupNanos = prime.request().pace().warmupNanos();
            group.prime(share.of(prime.request()));
            return Optional.of(new Message.Primed());
        } else if (order instanceof Message.Start start) {
            return Optional.of(measure(start.nanos()));
        }
        group.release();
        return Optional.empty();
    }

    private Message connect(Message.Connect order, Message.Greeting own) {
        share = new ClientShare(own.index(), own.count(), order.clients());
        ClientLogin login = order.login()
                .withPassword(new String(
                        Base64.getDecoder().decode(System.getenv().getOrDefault(PASSWORD, "")),
                        StandardCharsets.UTF_8));
        int first = share.firstClient();
        group.connect(
                new Target(
                        id -> login.connect(sessions, first + id),
                        order.workloads().unpack(share)),
                share.clients());
        return new Message.Connected(group.backends(0));
    }

    private Message measure(long start) throws InterruptedException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpuBefore = system.getProcessCpuTime();
        long ordered = Clock.SYSTEM.now();
        Measurement measurement = group.runAt(start, () -> {}).get(0);
        double cores = (double) (system.getProcessCpuTime() - cpuBefore)
                / (double) Math.max(1, Clock.SYSTEM.now() - Math.max(start, ordered));
        return new Message.Measured(
                measurement, Math.max(0, ordered - start - warmupNanos), cores, group.compilerMillis());
    }
}
