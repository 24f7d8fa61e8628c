package org.permbench.access;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/** What a statement of the survey gave: a value, or the server's error. */
record Tried<T>(Optional<T> value, Optional<SQLException> failure) {
    static final String TIMED_OUT = "57014";

    /** For a statement that is not sent, as there is no time for it or the role lacks the privilege. */
    static <T> Tried<T> failed(String reason, String state) {
        return new Tried<>(Optional.empty(), Optional.of(new SQLException(reason, state)));
    }

    /** The SQLSTATE, or an empty text after a success. */
    String state() {
        return failure.map(SQLException::getSQLState).orElse("");
    }

    boolean timedOut() {
        return state().equals(TIMED_OUT);
    }

    /** The SQLSTATE of any error but a timeout. */
    @Nullable
    String refusal() {
        return failure.isEmpty() || timedOut() ? null : state();
    }

    /** Constraints are checked after privileges, triggers and policies, so those have let the row through. */
    boolean brokeConstraint() {
        return state().startsWith("23");
    }

    /** Whether the row was reached, and a policy then refused its new version. */
    boolean failedPolicyCheck() {
        return state().equals("42501")
                && failure.orElseThrow() instanceof PSQLException e
                && e.getServerErrorMessage() != null
                && "ExecWithCheckOptions".equals(e.getServerErrorMessage().getRoutine());
    }
}
