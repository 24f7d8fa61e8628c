package org.permbench.pooler;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Where a PgBouncer runs. It listens on this machine's loopback address. */
interface PgBouncerHost {
    /** The folder in which PgBouncer finds the files that {@link #start} gets. */
    String folder();

    /** Lines that {@code pgbouncer.ini} needs here. */
    List<String> ownSettings();

    /** Writes these files, by name, and starts PgBouncer on the one named {@link PgBouncerFiles#SETTINGS}. */
    void start(Map<String, String> files) throws IOException;

    boolean isRunning();

    String log();

    void remove() throws IOException;
}
