package org.permbench.pooler;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.permbench.cleanup.Lifetime;
import org.permbench.cleanup.Token;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.SessionSettings;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.server.ServerLog;
import org.permbench.server.Servers;

/** A running PgBouncer in front of one database. It stops when it is closed, or however the JVM ends. */
public final class Pooler implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private static final Duration START = Duration.ofSeconds(20);
    private static final int PATIENCE_SECONDS = 10;
    private static final int PREPARED_STATEMENTS = 1000;

    /**
     * PgBouncer's running totals over all clients.
     *
     * @param waitMicros for a server connection
     * @param serverMicros on one
     */
    public record Totals(long waitMicros, long serverMicros) {}

    private final PgBouncerHost host;
    private final Lifetime lifetime;
    private final PgBouncerConsole console;
    private final Endpoint front;

    /**
     * Starts it, and proves that it reaches the server.
     *
     * @param server where it logs in
     * @param customSettings the names of the run's server settings
     * @param prepares whether clients prepare statements
     */
    public Pooler(PoolerSpec spec, Endpoint server, Collection<String> customSettings, int clients, boolean prepares) {
        host = spec.image()
                .<PgBouncerHost>map(PgBouncerContainer::new)
                .orElseGet(() -> new PgBouncerProcess(spec.program()));
        lifetime = new Lifetime(host::remove, false);
        try {
            console = new PgBouncerConsole(Servers.freePort(), Token.password());
            front = lifetime.begin(() -> {
                Map<String, String> settings = new LinkedHashMap<>();
                String zone;
                try (Connection direct = server.connectWithin(PATIENCE_SECONDS)) {
                    Queries queries = new Queries(direct);
                    queries.query(
                                    Resources.text(Pooler.class, "session-settings.sql"),
                                    row -> Map.entry(row.getString(1), row.getString(2)),
                                    customSettings)
                            .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
                    zone = queries.run("show timezone").get(0);
                }
                return start(
                        new PgBouncerFiles(spec, server, settings, clients, console.port(), console.password()),
                        zone,
                        prepares);
            });
        } catch (IOException | SQLException e) {
            throw new SetupException(
                    "Cannot start PgBouncer in front of " + server + ": " + SqlErrors.reason(e) + ".", e);
        }
    }

    /** Where clients log in. */
    public Endpoint endpoint() {
        return front;
    }

    /** Empty if PgBouncer does not answer. */
    public Optional<Totals> totals() {
        try {
            // PgBouncer counts a transaction's time from its first packet, so that includes the wait.
            return console.run("show stats_totals").stream()
                    .filter(row -> PgBouncerFiles.NAME.equals(row.get("database")))
                    .findFirst()
                    .map(row -> new Totals(
                            Long.parseLong(row.get("wait_time")),
                            Long.parseLong(row.get("xact_time")) - Long.parseLong(row.get("wait_time"))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Says so if it has died. */
    public Optional<String> causeOfDeath() {
        return lifetime.ended() || host.isRunning()
                ? Optional.empty()
                : Optional.of("PgBouncer has stopped. Its log ends:\n" + ServerLog.excerpt(host.log()));
    }

    @Override
    public void close() {
        lifetime.end();
    }

    private Endpoint start(PgBouncerFiles files, String zone, boolean prepares) throws IOException, SQLException {
        host.start(files.on(host));
        Endpoint endpoint = new Endpoint(
                LOOPBACK,
                files.port(),
                PgBouncerFiles.NAME,
                PgBouncerFiles.NAME,
                files.password(),
                Map.of("sslmode", "disable"),
                SessionSettings.of(Map.of("TimeZone", zone)));
        PgBouncerVersion version = awaitVersion();
        if (prepares) {
            version.requirePreparedStatements(files.spec().mode());
        }
        if (version.carriesPreparedStatements()) {
            console.run("set max_prepared_statements = " + PREPARED_STATEMENTS);
        }
        try (Connection client = endpoint.connectWithin(PATIENCE_SECONDS)) {
            new Queries(client).run("select 1");
        } catch (SQLException e) {
            throw new SetupException(
                    "PgBouncer cannot reach " + files.server() + ". Its log ends:\n" + ServerLog.excerpt(host.log()),
                    e);
        }
        return endpoint;
    }

    private PgBouncerVersion awaitVersion() {
        long deadline = System.nanoTime() + START.toNanos();
        while (true) {
            try {
                return PgBouncerVersion.in(console.run("show version").toString())
                        .orElseThrow(() -> new SetupException(
                                "This PgBouncer is too old to tell its version. Use 1.18 or later."));
            } catch (IOException notYet) {
                if (!host.isRunning() || System.nanoTime() - deadline > 0) {
                    throw new SetupException(
                            "PgBouncer takes no connection. Its log ends:\n" + ServerLog.excerpt(host.log()), notYet);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        }
    }
}
