package org.permbench.injector;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.cleanup.Token;
import org.permbench.client.ClientLogin;
import org.permbench.client.Clock;
import org.permbench.input.PermbenchVersion;
import org.permbench.input.SetupException;
import org.permbench.load.ClientGroup;
import org.permbench.load.Clients;
import org.permbench.load.Measurement;
import org.permbench.load.WindowRequest;
import org.permbench.load.WorkloadPicker;
import org.permbench.settings.InjectorSettings;

/**
 * A run's clients, divided among injectors, on one target at a time. The injectors start with the first step and last for the
 * run. If anything goes wrong with one, all are removed, and a later step starts new ones.
 */
public final class Injectors implements Clients, AutoCloseable {
    /** Beside the round trips: for the order to start to be written, read and understood. */
    private static final long LEAD_NANOS = 50_000_000;

    private interface Exchange<T> {
        T with(InjectorLinks links) throws InterruptedException;
    }

    private final InjectorSettings settings;
    private final PackedWorkloads.Packer packer = new PackedWorkloads.Packer();
    private @Nullable InjectorLinks running;
    private String password = "";
    private List<Message.Ready> started = List.of();
    private List<Integer> backends = List.of();
    private int clients;
    private int workloads;
    private long compilerMillis;
    private @Nullable WindowRequest primed;
    private volatile boolean loading;

    public Injectors(InjectorSettings settings) {
        this.settings = settings;
    }

    /** Has the cluster check the Job, and creates nothing. */
    public static void validate(InjectorSettings settings) {
        manifest(settings)
                .ifPresent(job -> uninterrupted(() -> new Kubectl(settings.namespace())
                        .run(job, "create", "--filename=-", "--dry-run=server", "--output=name")));
    }

    /** The Job as it would be created. Empty for local processes. */
    public static Optional<String> manifest(InjectorSettings settings) {
        return settings.place() == InjectorSettings.Place.LOCAL
                ? Optional.empty()
                : Optional.of(uninterrupted(() -> new JobManifest(settings, "permbench-" + Token.unique())
                        .job()
                        .toPrettyString()));
    }

    /** Connects so many clients. With fewer clients than injectors, the other injectors stay idle. */
    public void connect(ClientLogin login, WorkloadPicker picker, int clientCount) throws InterruptedException {
        if (running == null || !password.equals(login.endpoint().password())) {
            start(login.endpoint().password());
        }
        clients = clientCount;
        workloads = picker.parts().size();
        try {
            backends = exchange(links -> {
                links.sendAll(active(), new Message.Connect(login.withPassword(""), packer.pack(picker), clients));
                return links.answers(active(), Message.Connected.class).stream()
                        .flatMap(answer -> answer.backends().stream())
                        .toList();
            });
        } catch (SetupException e) {
            boolean onlyHere = login.endpoint().address().matches("(localhost|127\\..*|\\[::1]|/.*):\\d+");
            throw onlyHere && settings.place() == InjectorSettings.Place.KUBERNETES
                    ? new SetupException(
                            e.getMessage()
                                    + " In a pod, that address is the pod's own. url needs one that the cluster can reach.",
                            e)
                    : e;
        }
    }

    @Override
    public List<Integer> backends(int target) {
        return backends;
    }

    @Override
    public BooleanSupplier underLoad(int target) {
        return () -> loading;
    }

    @Override
    public void prime(WindowRequest request) throws InterruptedException {
        primed = request;
        exchange(links -> {
            links.sendAll(active(), new Message.Prime(request));
            return links.answers(active(), Message.Primed.class);
        });
    }

    @Override
    public List<Measurement> run(Runnable onWindow) throws InterruptedException {
        try {
            Measurement whole = exchange(links -> window(links, Objects.requireNonNull(primed), onWindow));
            return List.of(whole);
        } finally {
            loading = false;
        }
    }

    @Override
    public long compilerMillis() {
        return compilerMillis;
    }

    @Override
    public void release() {
        if (running != null) {
            running.sendAll(active(), new Message.Release());
        }
    }

    /** Removes the injectors. */
    @Override
    public void close() {
        if (running != null) {
            running.close();
            running = null;
        }
    }

    private void start(String newPassword) throws InterruptedException {
        close();
        password = newPassword;
        running = new InjectorLinks(
                settings.place() == InjectorSettings.Place.LOCAL
                        ? new LocalProcesses(settings)
                        : new KubernetesJob(settings));
        started = exchange(links -> {
            links.open(password);
            IntStream.range(0, settings.count()).forEach(i -> links.send(i, new Message.Greeting(i, settings.count())));
            List<Message.Ready> answers = links.answers(settings.count(), Message.Ready.class);
            if (!answers.get(0).version().equals(PermbenchVersion.get())) {
                throw new SetupException(
                        "injector-image: it holds permbench " + answers.get(0).version() + ", and this is "
                                + PermbenchVersion.get() + ". Build the image again.");
            }
            return answers;
        });
    }

    /** Each injector is told the common start in its own clock's terms. */
    private Measurement window(InjectorLinks links, WindowRequest request, Runnable onWindow)
            throws InterruptedException {
        List<ClockOffset> offsets = ClockOffset.measure(links, active());
        long slowest = offsets.stream().mapToLong(ClockOffset::errorNanos).max().orElseThrow();
        long start = Clock.SYSTEM.now()
                + LEAD_NANOS
                + 4 * slowest
                + ClientGroup.leadNanos(share(active() - 1).clients() + active());
        IntStream.range(0, active())
                .forEach(i ->
                        links.send(i, new Message.Start(start + offsets.get(i).nanos())));
        Optional<InjectorLinks.Received> early =
                links.nextBefore(start + request.pace().warmupNanos());
        loading = true;
        onWindow.run();
        WindowMerge merge = new WindowMerge(workloads, request);
        while (merge.size() < active()) {
            InjectorLinks.Received next = merge.size() == 0 && early.isPresent() ? early.get() : links.next();
            Message.Measured answer = (Message.Measured) Objects.requireNonNull(next.message());
            answer.measurement().fault().ifPresent(fault -> links.sendAll(active(), new Message.Stop(fault)));
            merge.add(
                    share(next.index()),
                    answer,
                    offsets.get(next.index()),
                    started.get(next.index()).processors());
        }
        compilerMillis = merge.meanCompilerMillis();
        return merge.whole();
    }

    private <T> T exchange(Exchange<T> exchange) throws InterruptedException {
        try {
            return exchange.with(Objects.requireNonNull(running));
        } catch (InterruptedException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private ClientShare share(int index) {
        return new ClientShare(index, settings.count(), clients);
    }

    private int active() {
        return Math.min(settings.count(), clients);
    }

    private interface Call {
        String run() throws InterruptedException;
    }

    private static String uninterrupted(Call call) {
        try {
            return call.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SetupException("The run was interrupted.", e);
        }
    }
}
