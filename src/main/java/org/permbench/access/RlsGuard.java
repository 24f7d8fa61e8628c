package org.permbench.access;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;

/**
 * Proves, before anything is timed, that RLS is what will be measured. A failed proof is a {@link SetupException}.
 * Connections must be in autocommit and, but for {@link #notice}, outside a transaction.
 */
public final class RlsGuard {
    /** Something that the caller runs on the connection that it gave. */
    @FunctionalInterface
    public interface Action {
        void run() throws SQLException;
    }

    private static final Duration STRANGER_TIME = Duration.ofSeconds(10);

    private final String role;
    private final List<ProtectedTable> tables;

    private RlsGuard(String role, List<ProtectedTable> tables) {
        this.role = role;
        this.tables = tables;
    }

    /** Proves from the catalog that policies bind the role on each table. The names are read as SQL reads them. */
    public static RlsGuard requireBinding(
            Connection owner, String role, List<String> protectedTables, List<String> strangerMayRead) {
        try {
            return new RlsGuard(role, new Binding(new Queries(owner)).require(role, protectedTables, strangerMayRead));
        } catch (SQLException e) {
            throw failed("that RLS binds role " + role, e);
        }
    }

    /**
     * Proves that a stranger sees no row, in a transaction that is rolled back.
     *
     * @param client logged in as the load is, since policies may depend on the login
     * @param stranger takes on an identity without grants, after the switch to the role; null for no identity at all
     * @return a warning for each table that showed no row, but was too slow to be read to its end
     */
    public List<String> requireStrangerSeesNothing(Connection client, @Nullable Action stranger) {
        List<String> warnings = new ArrayList<>();
        if (tables.isEmpty()) {
            return warnings;
        }
        try (VisibleRows sight = new VisibleRows(new Queries(client), STRANGER_TIME)) {
            sight.become(role);
            if (stranger != null) {
                stranger.run();
            }
            for (ProtectedTable table : tables) {
                OptionalLong rows = table.open() ? OptionalLong.of(0) : sight.rows(table);
                if (rows.isEmpty()) {
                    warnings.add("A stranger saw no row of " + table.name() + " in " + STRANGER_TIME.toSeconds()
                            + " s, but the table could not be read to its end in that time.");
                } else if (rows.getAsLong() > 0) {
                    throw new SetupException((stranger == null ? "Without any identity" : "As a stranger") + ", role "
                            + role + " (logged in as " + sight.login() + ") sees rows of " + table.name()
                            + ". Correct its policies; name a login in the suite if they trust this one; "
                            + "or list the table under stranger-may-read if it has rows for everyone.");
                }
            }
            return warnings;
        } catch (SQLException e) {
            throw failed("that a stranger with role " + role + " sees nothing", e);
        }
    }

    /**
     * Proves that a transaction leaves its connection as it found it: the same role, the same values of the custom
     * settings that the script names, and no further protected row in sight.
     *
     * @param client a connection on which no workload has run
     * @param source names the script in messages
     */
    public void requireNoLingeringIdentity(Connection client, String source, String scriptText, Action transaction) {
        try {
            new IdentityLeak(new Queries(client), role, tables, source).refuse(scriptText, transaction);
        } catch (SQLException e) {
            throw failed("that no identity outlives the transaction of " + source, e);
        }
    }

    /**
     * For a run without a suite: says so if RLS does not apply to the role in force, on the tables that the script
     * names or at all. Call it where the script's main statement would run.
     */
    public static Optional<String> notice(Connection client, String scriptText) {
        try {
            return new Binding(new Queries(client)).notice(scriptText);
        } catch (SQLException e) {
            return Optional.of("Whether RLS applies could not be checked: " + SqlErrors.reason(e));
        }
    }

    private static SetupException failed(String claim, SQLException cause) {
        return new SetupException("Could not prove " + claim + ": " + SqlErrors.reason(cause), cause);
    }
}
