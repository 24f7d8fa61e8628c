package org.permbench.monitor;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.Diagnosis.ServerStatement;
import org.permbench.script.SqlText;

/** Samples the server on a thread of its own, so that no caller ever waits on the connection. */
final class ServerWatch {
    /** {@code waits} counts the samples of each wait event. */
    record Seen(Map<String, Long> waits, List<ServerStatement> statements, List<String> warnings) {}

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Pattern LOOPBACK = Pattern.compile("//(localhost|127\\.[\\d.]+|\\[::1])[:/]");
    private static final String WAITS = Resources.text(ServerWatch.class, "waits.sql");

    private final Queries queries;
    private final List<Integer> pids;
    private final Supplier<List<Integer>> underLoad;
    private final StepMonitor.Options options;
    private final CountDownLatch prepared = new CountDownLatch(1);
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Map<String, Long> waits = new ConcurrentHashMap<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private volatile List<ServerStatement> statements = List.of();
    private volatile boolean onThisHost;
    private volatile boolean abandoned;
    private Optional<String> watchingRole = Optional.empty();

    ServerWatch(
            Connection connection,
            Collection<Integer> pids,
            Supplier<List<Integer>> underLoad,
            StepMonitor.Options options) {
        this.underLoad = underLoad;
        this.queries = new Queries(connection);
        this.pids = List.copyOf(pids);
        this.options = options;
    }

    void prepare() {
        Thread thread = new Thread(this::run, "permbench-monitor");
        thread.setDaemon(true);
        thread.start();
        awaitOrAbandon(prepared);
    }

    void start() {
        started.countDown();
    }

    void stop() {
        stopped.countDown();
        started.countDown();
    }

    Seen finish() {
        awaitOrAbandon(finished);
        return new Seen(Map.copyOf(waits), statements, List.copyOf(warnings));
    }

    boolean isOnThisHost() {
        return onThisHost;
    }

    private void run() {
        try (Connection connection = queries.connection()) {
            onThisHost = LOOPBACK.matcher(connection.getMetaData().getURL()).find();
            watch();
        } catch (SQLException | RuntimeException e) {
            if (!abandoned) {
                warnings.add("The server could not be watched to the end of the step: " + SqlErrors.reason(e));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            prepared.countDown();
            finished.countDown();
        }
    }

    private void watch() throws SQLException, InterruptedException {
        StatementCounters counters = new StatementCounters(queries, warnings::add);
        if (options.diagnose()) {
            counters.locate(options.ownDatabase());
        }
        gainSight();
        prepared.countDown();
        started.await();
        if (stopped.getCount() == 0) {
            return;
        }
        asWatchingRole(() -> {
            counters.mark();
            return counters;
        });
        long pauseMicros = meanPauseMicros();
        // Uneven pauses cannot fall in step with a periodic workload. The first is short, for the sake of short steps.
        long next = Math.min(pauseMicros / 2, TimeUnit.MILLISECONDS.toMicros(50));
        while (!stopped.await(next, TimeUnit.MICROSECONDS)) {
            List<Integer> backends = underLoad.get();
            List<Map.Entry<String, Long>> sample = backends.isEmpty() ? List.of() : sample(backends);
            if (stopped.getCount() > 0 && backends.equals(underLoad.get())) {
                sample.forEach(entry -> waits.merge(entry.getKey(), entry.getValue(), Long::sum));
            }
            next = ThreadLocalRandom.current().nextLong(pauseMicros / 2, pauseMicros * 3 / 2);
        }
        statements = asWatchingRole(counters::sinceMark);
    }

    /** A sample's cost grows with the number of backends, and so does what it tells. */
    private long meanPauseMicros() {
        long micros = TimeUnit.MILLISECONDS.toMicros(200L + pids.size());
        return options.diagnose() ? micros / 10 : micros;
    }

    private void gainSight() throws SQLException {
        for (String role :
                queries.query(Resources.text(ServerWatch.class, "watching-role.sql"), row -> row.getString(1), pids)) {
            watchingRole = Optional.of(role);
        }
        long visible = sample(pids).stream().mapToLong(Map.Entry::getValue).sum();
        if (visible < pids.size()) {
            warnings.add("The wait events of " + (pids.size() - visible) + " of " + pids.size()
                    + " clients could not be seen. Grant pg_read_all_stats to the role that permbench connects as, "
                    + "and behind a pooler give the server's own address as admin-url.");
        }
    }

    private List<Map.Entry<String, Long>> sample(List<Integer> backends) throws SQLException {
        return asWatchingRole(() -> queries.query(WAITS, row -> Map.entry(row.getString(1), row.getLong(2)), backends));
    }

    private void awaitOrAbandon(CountDownLatch latch) {
        try {
            if (abandoned || latch.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
            warnings.add("The server stopped answering the monitor, so its wait events are incomplete.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        abandoned = true;
        try {
            queries.connection().abort(Runnable::run);
        } catch (SQLException e) {
            warnings.add("The monitor's connection could not be closed: " + SqlErrors.reason(e));
        }
    }

    /** The role lasts for one transaction, as the session may be a pooler's. */
    private <T> T asWatchingRole(Session.Work<T> work) throws SQLException {
        if (watchingRole.isEmpty()) {
            return work.run();
        }
        queries.run("begin; set local role " + SqlText.identifier(watchingRole.get()));
        T result = work.run();
        queries.run("rollback");
        return result;
    }
}
