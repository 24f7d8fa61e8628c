package org.permbench.client;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.settings.Protocol;

/** Opens a run's connections, and cuts those that wait too long for an answer, or all of them when it is closed. */
public final class Sessions implements AutoCloseable {
    private static final Duration ROUND = Duration.ofMillis(250);

    private final Set<Session> open = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public Sessions() {
        Thread watchdog = new Thread(this::watch, "permbench-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    /** A timeout of zero is none. */
    public Session open(Endpoint endpoint, Protocol protocol, Duration timeout) throws SQLException {
        Session session = new Session(endpoint, protocol, timeout);
        open.add(session);
        if (closed) {
            session.cut();
        }
        return session;
    }

    /** As {@link #open}, with a refusal as a {@link SetupException}. */
    public Session connect(Endpoint endpoint, Protocol protocol, Duration timeout) {
        try {
            return open(endpoint, protocol, timeout);
        } catch (SQLException e) {
            throw new SetupException("Cannot connect to " + endpoint + ": " + SqlErrors.describe(e), e);
        }
    }

    private void watch() {
        while (!closed) {
            open.removeIf(Session::isClosed);
            open.forEach(Session::cutIfOverdue);
            LockSupport.parkNanos(ROUND.toNanos());
        }
    }

    @Override
    public void close() {
        closed = true;
        open.stream().filter(session -> !session.isClosed()).forEach(Session::cut);
    }
}
