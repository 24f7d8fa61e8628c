package org.permbench.explain;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.permbench.jdbc.Queries;
import org.permbench.policy.PolicyCatalog;
import org.permbench.result.PlanFinding;
import org.permbench.result.QueryPlan;
import org.permbench.script.SqlText;

/** Names the causes of a statement's slowness or failure, on a connection of the database's owner. */
public final class StatementDiagnosis {
    /**
     * What is diagnosed, and where.
     *
     * @param login the role that the load logs in as
     * @param expectsError whether the workload means to be refused
     * @param ownDatabase whether permbench made the database
     * @param pooled whether the connection's backend will serve others
     */
    public record Circumstances(
            String workload, String phase, String login, boolean expectsError, boolean ownDatabase, boolean pooled) {}

    private StatementDiagnosis() {}

    /**
     * Leaves the connection in a transaction, for the caller to roll back.
     *
     * @param script opens a transaction, and runs the workload's script up to the statement
     * @return nothing for a failure that has nothing to do with RLS
     */
    public static Optional<QueryPlan> of(
            Queries owner, ExplainedStatement statement, Circumstances circumstances, Queries.Trial<?> script)
            throws SQLException {
        boolean superuser =
                !circumstances.pooled() && owner.run("show is_superuser").contains("on");
        boolean identified = true;
        try {
            if (superuser) {
                owner.run("set session authorization " + SqlText.identifier(circumstances.login()));
            }
            script.run();
        } catch (SQLException ownerMayNot) {
            identified = false;
            owner.run("rollback; begin");
        }
        // The script's own limit is for its statement alone.
        owner.run("set local statement_timeout = 0");
        OwnerSession session = new OwnerSession(
                owner, superuser, circumstances.login(), statement.role, circumstances.ownDatabase() && identified);
        PolicyCatalog catalog = session.asOwner(() -> PolicyCatalog.read(owner, statement.role));
        if (statement.failure.isPresent()) {
            return new PolicyErrors(session, catalog)
                    .of(statement.sql, statement.failure.get(), circumstances.expectsError())
                    .map(finding -> plan(circumstances, statement, List.of(finding), List.of(), new FunctionProfile()));
        }
        PlanReview review = new PlanReview(session, statement, catalog, identified && !circumstances.pooled());
        return Optional.of(plan(circumstances, statement, review.findings(), review.unseen(), review.profile));
    }

    private static QueryPlan plan(
            Circumstances circumstances,
            ExplainedStatement statement,
            List<PlanFinding> causes,
            List<String> unseen,
            FunctionProfile profile) {
        return new QueryPlan(
                circumstances.workload(),
                circumstances.phase(),
                statement.sql,
                statement.text,
                causes.stream().map(PlanFinding::message).toList(),
                unseen,
                causes,
                profile.times.orElse(List.of()),
                profile.nested());
    }
}
