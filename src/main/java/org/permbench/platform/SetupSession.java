package org.permbench.platform;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlText;

/** Sends one set-up file's statements, in a transaction if its tool would, and tries again what can be remedied. */
public final class SetupSession {
    private static final String REFRESH_CATALOG = Resources.text(SetupSession.class, "refresh-catalog.sql");
    private static final Set<String> BEGINS = Set.of("begin", "start");
    private static final Set<String> ENDS = Set.of("commit", "end", "rollback", "abort");
    private static final Set<String> SAVEPOINTS = Set.of("savepoint", "release");

    /**
     * The statement cannot run in a transaction, or not in this one: it commits, uses a new enum value, meets pending
     * triggers, or needs more locks than there is room for.
     */
    private static final Set<String> NEEDS_COMMIT = Set.of("25001", "2D000", "55P04", "55006", "53200");

    /** Bounds the remedies for one statement, such as a grant to many missing roles. */
    private static final int MAX_TRIES = 500;

    /** Sends a statement. */
    @FunctionalInterface
    public interface Sender {
        void send(String sql) throws SQLException;
    }

    private final Queries queries;
    private final BooleanSupplier inTransaction;
    private final Provisions provisions;
    private final boolean usesTransaction;

    public SetupSession(
            Queries queries, BooleanSupplier inTransaction, Provisions provisions, boolean usesTransaction) {
        this.queries = queries;
        this.inTransaction = inTransaction;
        this.provisions = provisions;
        this.usesTransaction = usesTransaction;
    }

    public void send(String place, String written, Sender sender) throws SQLException {
        List<String> words = SqlText.leadingWords(written, 2);
        String verb = words.isEmpty() ? "" : words.get(0);
        if (BEGINS.contains(verb) || ENDS.contains(verb)) {
            if (BEGINS.contains(verb)) {
                commit();
            }
            sender.send(written);
            return;
        }
        if (usesTransaction && !inTransaction.getAsBoolean()) {
            queries.run("begin");
        }
        if (SAVEPOINTS.contains(verb) || words.equals(List.of("set", "transaction"))) {
            sender.send(written);
            return;
        }
        Optional<String> sql = Optional.of(provisions.retarget(written));
        for (int tries = 1; sql.isPresent(); tries++) {
            try {
                attempt(sql.get(), sender);
                return;
            } catch (SQLException e) {
                if (tries == MAX_TRIES) {
                    throw e;
                } else if (usesTransaction
                        && inTransaction.getAsBoolean()
                        && NEEDS_COMMIT.contains(String.valueOf(e.getSQLState()))) {
                    commit();
                } else {
                    sql = provisions.remedy(queries, place, sql.get(), e);
                    if (inTransaction.getAsBoolean()) {
                        queries.run(REFRESH_CATALOG);
                    }
                }
            }
        }
    }

    /** Ends the tool's transaction. One that a plain file left open stays, as that is the file's fault. */
    public void commit() throws SQLException {
        if (usesTransaction && inTransaction.getAsBoolean()) {
            queries.run("commit");
        }
    }

    /** A failure leaves the transaction usable. */
    private void attempt(String sql, Sender sender) throws SQLException {
        if (!inTransaction.getAsBoolean()) {
            sender.send(sql);
            return;
        }
        queries.run("savepoint permbench");
        try {
            sender.send(sql);
        } catch (SQLException e) {
            if (!queries.connection().isClosed()) {
                queries.run("rollback to permbench; release permbench");
            }
            throw e;
        }
        queries.run("release permbench");
    }
}
