package org.permbench.access;

import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;
import org.permbench.catalog.TableCommand;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.SurveyedRelation;

/** Turns what an outsider reaches into findings. */
record ReachJudge(Findings findings, ViewPlans viewPlans, OwnersWork forOwner) {
    /** The ways in which a table refuses someone: no privilege, an identity setting that is missing or does not convert, and an exception that a policy's function raises. */
    static final Pattern REFUSED = Pattern.compile("42501|42704|22...|28...|P0...|PT40.");

    /** Within the identity's transaction. {@code any} is whether the command reached a row. */
    void judge(
            SurveySession session,
            Identity identity,
            Route route,
            TableCommand command,
            Tried<Boolean> any,
            boolean thorough)
            throws SQLException {
        if (route.closedWay(command).isEmpty() || findings.has(route, command)) {
            return;
        }
        boolean reads = command == TableCommand.SELECT;
        if (any.timedOut()) {
            if (thorough && reads) {
                findings.unfinished(route);
            }
        } else if (any.failure().isPresent()) {
            // A policy that is broken for everyone must not pass for one that keeps strangers out.
            if (reads
                    && route.kind() == SurveyedRelation.Kind.PROTECTED_TABLE
                    && !REFUSED.matcher(any.state()).matches()) {
                throw new SQLException(
                        "reading " + route.name() + " failed: "
                                + SqlErrors.reason(any.failure().get()),
                        any.state(),
                        any.failure().get());
            }
        } else if (any.value().orElseThrow()
                && (!reads
                        || route.kind() != SurveyedRelation.Kind.VIEW
                        || viewPlans.readsProtectedRows(session, route))) {
            String who = "role " + session.role() + " (logged in as "
                    + session.queries.run("select session_user").get(0) + ")";
            forOwner.add(owner -> {
                if (reads && !route.isTable() && viewPlans.givesOnlyAggregates(route)) {
                    findings.aggregates(route);
                } else {
                    findings.leak(identity, who, route, command);
                }
            });
        }
    }

    /** Finds the commands that work without an identity on a new connection, and fail on one that had an identity before. */
    void compare(IdentityAccess onNew, IdentityAccess onUsed, Route route, Set<String> settingsInUse) {
        for (TableCommand command : TableCommand.REACHING) {
            if (onNew.found(route, command)
                    .filter(before -> before.any().refusal() == null)
                    .isPresent()) {
                onUsed.found(route, command)
                        .filter(after -> after.any().refusal() != null)
                        .ifPresent(after -> findings.failsAfterUse(
                                route, command, after.any().failure().orElseThrow(), settingsInUse));
            }
        }
    }
}
