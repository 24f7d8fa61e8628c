package org.permbench.pooler;

import java.util.Locale;

/** For how long a client holds one of the pool's server connections. */
public enum PoolMode {
    /** There is no pool: each client has a server connection of its own. */
    NONE,
    TRANSACTION,
    SESSION;

    /** The name in settings, and in PgBouncer's. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
