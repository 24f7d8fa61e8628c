package org.permbench.pooler;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;

/** A release of PgBouncer. */
record PgBouncerVersion(int major, int minor) {
    private static final Pattern BANNER = Pattern.compile("(?i)PgBouncer (?:version )?(\\d{1,4})\\.(\\d{1,4})");

    /** From what the program prints of itself. */
    static Optional<PgBouncerVersion> in(String text) {
        Matcher found = BANNER.matcher(text);
        return found.find()
                ? Optional.of(new PgBouncerVersion(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
                : Optional.empty();
    }

    /** Whether it can prepare a client's statements on whichever server connection the client gets. */
    boolean carriesPreparedStatements() {
        return major > 1 || minor >= 21;
    }

    void requirePreparedStatements(PoolMode mode) {
        if (mode == PoolMode.TRANSACTION && !carriesPreparedStatements()) {
            throw new SetupException(
                    "PgBouncer " + major + "." + minor
                            + " cannot carry prepared statements in transaction mode, which the protocols prepared and pipeline need. That takes PgBouncer 1.21 or later: name one with pgbouncer=PATH, or use the protocol simple or extended.");
        }
    }
}
