package org.permbench.monitor;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.result.Diagnosis;
import org.permbench.result.StepDetail.Second;

/**
 * Watches the server, the generator and the host during one step's measured window. No method throws, and none waits
 * more than a few seconds, whatever becomes of the server.
 */
public final class StepMonitor implements AutoCloseable {
    /**
     * How to watch.
     *
     * @param diagnose sample faster, and read {@code pg_stat_statements}
     * @param ownDatabase whether the extension may be created, as permbench made the database
     * @param paced whether the clients idle by design: at a rate, or in {@code \sleep}
     * @param injectors whether the clients run in other processes, which cannot be told from other load
     */
    public record Options(boolean diagnose, boolean ownDatabase, boolean paced, boolean injectors) {
        public Options(boolean diagnose, boolean ownDatabase, boolean paced) {
            this(diagnose, ownDatabase, paced, false);
        }
    }

    private final ServerWatch server;
    private final boolean paced;
    private final boolean injectors;
    private final int clients;
    private volatile @Nullable Reading opened;
    private volatile @Nullable Reading closed;

    private StepMonitor(
            Connection connection,
            Collection<Integer> backendPids,
            Supplier<List<Integer>> underLoad,
            Options options) {
        paced = options.paced();
        injectors = options.injectors();
        clients = backendPids.size();
        server = new ServerWatch(connection, backendPids, underLoad, options);
    }

    /**
     * Does all that is slow, once the clients are connected. The monitor takes the connection over, and closes it. To
     * see statements that run under another role, it must have the privileges of {@code pg_read_all_stats}.
     */
    public static StepMonitor prepare(Connection connection, Collection<Integer> backendPids, Options options) {
        return prepare(connection, backendPids, () -> List.copyOf(backendPids), options);
    }

    /** For a step in slices. {@code underLoad} gives the clients' backends of the moment: none in another variant's slice. */
    public static StepMonitor prepare(
            Connection connection,
            Collection<Integer> backendPids,
            Supplier<List<Integer>> underLoad,
            Options options) {
        StepMonitor monitor = new StepMonitor(connection, backendPids, underLoad, options);
        monitor.server.prepare();
        // Under load this reading would compete with the clients, and with many of them take most of a short window.
        monitor.opened = Reading.take();
        return monitor;
    }

    /** Marks the opening of the window, and returns at once. */
    public void start() {
        server.start();
    }

    /** Marks the closing of the window. It takes milliseconds, and does not wait for the server. */
    public synchronized void stop() {
        server.stop();
        if (closed == null) {
            closed = Reading.take();
        }
    }

    /** What was seen until {@link #stop}. The timeline is that of the whole step, and may be empty. */
    public Diagnosis diagnosis(List<Second> timeline) {
        stop();
        ServerWatch.Seen seen = server.finish();
        WaitProfile waits = new WaitProfile(seen.waits());
        List<String> warnings = new ArrayList<>(seen.warnings());
        List<String> disturbed = new ArrayList<>();
        Diagnosis.Usage usage = new Diagnosis.Usage(null, 0, null, null);
        Reading first = opened;
        Reading last = closed;
        if (!injectors && first != null && last != null && last.nanos() > first.nanos()) {
            Consumption used = last.since(first, server.isOnThisHost());
            int processors = Runtime.getRuntime().availableProcessors();
            warnings.addAll(GeneratorLimit.warnings(used, waits, paced ? processors : clients, processors));
            disturbed.addAll(Disturbances.ofHost(used));
            usage = used.usage();
        }
        disturbed.addAll(Disturbances.drift(timeline));
        return new Diagnosis(waits.summary(paced), waits.shares(), seen.statements(), usage, warnings, disturbed);
    }

    @Override
    public void close() {
        server.stop();
        server.finish();
    }
}
