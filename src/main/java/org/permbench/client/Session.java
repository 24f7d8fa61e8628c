package org.permbench.client;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.permbench.endpoint.Endpoint;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.settings.Protocol;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/**
 * A connection in autocommit that one thread uses, and that any thread can cut.
 *
 * <p>It has no socket timeout, which would cost two system calls for each read. {@link Sessions} watches it instead.
 */
public final class Session implements AutoCloseable {
    private static final long IDLE = -1;

    /** What statements go through. Behind a pooler, it stands before the driver's own connection. */
    private final Connection guarded;

    private final BaseConnection connection;
    private final Protocol protocol;
    private final Duration timeout;
    private final AtomicLong busySince = new AtomicLong(IDLE);
    private volatile boolean timedOut;
    private volatile boolean cut;
    private volatile @Nullable Thread sleeper;

    Session(Endpoint endpoint, Protocol protocol, Duration timeout) throws SQLException {
        this.protocol = protocol;
        this.timeout = timeout;
        this.guarded = endpoint.connect(Map.of(
                "preferQueryMode",
                protocol == Protocol.SIMPLE ? "simple" : "extended",
                "prepareThreshold",
                protocol.prepares() ? "1" : "0",
                // Answers are compared as the server's text, however often a statement has run.
                "binaryTransfer",
                "false",
                "binaryTransferDisable",
                "POINT,BOX",
                // The server plans again by itself when it must.
                "flushCacheOnDdl",
                "false"));
        this.connection = guarded.unwrap(BaseConnection.class);
        SearchPathReports.keepPreparedStatements(connection);
    }

    public Connection connection() {
        return guarded;
    }

    public Queries queries() {
        return new Queries(guarded);
    }

    public int backendPid() {
        return connection.getBackendPID();
    }

    /** Sends the text untouched, within the timeout, and drops what it returns. */
    public void execute(String sql) throws SQLException {
        watched(() -> queries().execute(sql));
    }

    /** Does some work on the connection, and loses the connection if that takes longer than the timeout. */
    public <T> T watched(Work<T> work) throws SQLException {
        busy();
        try {
            return work.run();
        } finally {
            idle();
        }
    }

    /** Work that may fail in the database. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws SQLException;
    }

    /** One line on why a call failed. */
    public String explain(SQLException failure) {
        return timedOut
                ? "no answer within the timeout of " + timeout.toMillis() / 1000.0 + " s"
                : SqlErrors.describe(failure);
    }

    Protocol protocol() {
        return protocol;
    }

    /** Starts the timeout, and returns the time. */
    long busy() {
        long now = Clock.SYSTEM.now();
        busySince.setRelease(now);
        return now;
    }

    /** Stops the timeout, and returns the time. */
    long idle() {
        busySince.setRelease(IDLE);
        return Clock.SYSTEM.now();
    }

    void sleep(long nanos) {
        sleeper = Thread.currentThread();
        long end = Clock.SYSTEM.now() + nanos;
        for (long left = nanos; left > 0 && !cut; left = end - Clock.SYSTEM.now()) {
            LockSupport.parkNanos(left);
        }
    }

    public boolean inTransaction() {
        return connection.getTransactionState() != TransactionState.IDLE;
    }

    boolean inFailedTransaction() {
        return connection.getTransactionState() == TransactionState.FAILED;
    }

    public boolean timedOut() {
        return timedOut;
    }

    boolean isClosed() {
        return cut || connection.getQueryExecutor().isClosed();
    }

    void cutIfOverdue() {
        long since = busySince.get();
        if (since != IDLE && !timeout.isZero() && Clock.SYSTEM.now() - since > timeout.toNanos() && !cut) {
            timedOut = true;
            cut();
        }
    }

    /** Ends the connection at once, and asks the server to stop its statement, without waiting for either. */
    public void cut() {
        cut = true;
        LockSupport.unpark(sleeper);
        Thread cancel = new Thread(this::cancel, "permbench-cancel");
        cancel.setDaemon(true);
        cancel.start();
        connection.getQueryExecutor().abort();
    }

    private void cancel() {
        try {
            connection.getQueryExecutor().sendQueryCancel();
        } catch (SQLException unreachable) {
            // A server that cannot be reached ends the statement when it finds the connection gone.
        }
    }

    @Override
    public void close() {
        connection.getQueryExecutor().close();
    }
}
