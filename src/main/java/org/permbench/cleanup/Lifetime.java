package org.permbench.cleanup;

import java.io.IOException;
import java.sql.SQLException;

/**
 * Removes a database exactly once: when it is closed, when it fails to open, or when the JVM exits. An exit waits for
 * whatever is being created, so that nothing appears after the removal.
 */
public final class Lifetime {
    public interface Creation<T> {
        T create() throws IOException, SQLException;
    }

    public interface Removal {
        void remove() throws IOException, SQLException;
    }

    private final Removal removal;
    private final boolean keep;
    private final Cleanup.Registration atExit;
    private boolean begun;
    private volatile boolean ended;

    public Lifetime(Removal removal, boolean keep) {
        this.removal = removal;
        this.keep = keep;
        synchronized (this) {
            atExit = Cleanup.register(Cleanup.Stage.SERVERS, this::end);
        }
    }

    /** What fails to open is removed even if it was to be kept. */
    public synchronized <T> T begin(Creation<T> creation) throws IOException, SQLException {
        try {
            T created = extend(creation);
            begun = true;
            return created;
        } finally {
            if (!begun) {
                end();
            }
        }
    }

    /** Creates something more that the removal covers. */
    public synchronized <T> T extend(Creation<T> creation) throws IOException, SQLException {
        if (ended) {
            throw new IOException("the run was interrupted");
        }
        return creation.create();
    }

    public boolean ended() {
        return ended;
    }

    public synchronized void end() {
        if (ended) {
            return;
        }
        ended = true;
        boolean interrupted = Thread.interrupted();
        try {
            if (!(keep && begun)) {
                removal.remove();
            }
        } catch (IOException | SQLException e) {
            System.err.println("Warning: " + e.getMessage());
        } finally {
            atExit.cancel();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
