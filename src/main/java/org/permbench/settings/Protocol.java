package org.permbench.settings;

import java.util.Locale;

/** How statements reach the server. The first three are pgbench's {@code -M} modes. */
public enum Protocol {
    SIMPLE,
    EXTENDED,
    PREPARED,
    /** A whole transaction in one round trip. */
    PIPELINE;

    /** The name in settings and results. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether statements are prepared under a name, which must outlast a transaction. */
    public boolean prepares() {
        return this == PREPARED || this == PIPELINE;
    }
}
