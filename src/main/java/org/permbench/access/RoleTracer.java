package org.permbench.access;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.permbench.client.Transcript;
import org.permbench.jdbc.Queries;

/**
 * Replays a transcript, and watches the role around each statement. A transaction that wrote is rolled back, and any
 * other ends as the script says, so that settings last as long as they do under load. Each is chained to the next: a
 * pooler then keeps the backend, until whatever the script left behind has been put back.
 */
final class RoleTracer {
    private final Queries queries;
    private final List<Route.Named> tables;
    private final List<String> identitySettings;
    private final List<String> watched;
    private Optional<RoleTrace.Touch> unboundTouch = Optional.empty();
    private OptionalInt firstBoundLine = OptionalInt.empty();
    private boolean identitySet;
    private boolean everBound;
    private boolean touchedUnbound;

    RoleTracer(Queries queries, List<Route.Named> tables, List<String> identitySettings, List<String> namedInScript) {
        this.queries = queries;
        this.tables = tables;
        this.identitySettings = identitySettings;
        this.watched = Stream.concat(namedInScript.stream(), identitySettings.stream())
                .distinct()
                .toList();
    }

    /** Each transcript is another way through the same script. */
    RoleTrace trace(List<Transcript> transcripts) throws SQLException {
        queries.run("begin");
        SessionState start = state();
        boolean setsIdentity = false;
        List<String> lingering = List.of();
        for (int i = 0; i < transcripts.size() && lingering.isEmpty(); i++) {
            identitySet = false;
            for (Transcript.Transaction transaction : transcripts.get(i).transactions()) {
                boolean commits = replay(transaction)
                        && transaction.commits()
                        && queries.run("select txid_current_if_assigned() is null")
                                .contains("t");
                queries.run(commits ? "commit and chain" : "rollback and chain");
            }
            setsIdentity |= identitySet;
            lingering = state().changedSince(start);
        }
        for (String name : lingering) {
            queries.set(name, start.settings().getOrDefault(name, ""));
        }
        queries.run("commit");
        return new RoleTrace(
                unboundTouch,
                touchedUnbound || !everBound,
                setsIdentity,
                firstBoundLine,
                lingering.stream().findFirst());
    }

    /** False if a statement failed, which the script may expect, and which the load reports otherwise. */
    private boolean replay(Transcript.Transaction transaction) throws SQLException {
        SessionState before = state();
        for (Transcript.Sent statement : transaction.statements()) {
            everBound |= before.bound().contains(true);
            try {
                queries.run(statement.sql(), row -> true);
            } catch (SQLException e) {
                return false;
            }
            SessionState after = state();
            boolean setsIdentity = after.changedSince(before).stream().anyMatch(identitySettings::contains);
            everBound |= after.bound().contains(true);
            // A statement that takes on the identity may look it up, as the login.
            if (!setsIdentity && after.role().equals(before.role())) {
                noteTouches(statement, before, after);
            }
            identitySet |= setsIdentity;
            before = after;
        }
        return true;
    }

    private void noteTouches(Transcript.Sent statement, SessionState before, SessionState after) {
        for (int i = 0; i < tables.size(); i++) {
            if (before.activity().get(i).equals(after.activity().get(i))) {
                continue;
            }
            if (before.bound().get(i)) {
                firstBoundLine = OptionalInt.of(firstBoundLine.orElse(statement.line()));
            } else {
                touchedUnbound |= identitySet || statement.main();
                if (identitySet && unboundTouch.isEmpty()) {
                    unboundTouch = Optional.of(
                            new RoleTrace.Touch(statement.line(), tables.get(i).name(), before.role()));
                }
            }
        }
    }

    private SessionState state() throws SQLException {
        return SessionState.read(queries, tables, watched);
    }
}
