package org.permbench.run;

import java.sql.SQLException;
import java.util.Optional;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.client.MainStatement;
import org.permbench.client.Session;
import org.permbench.explain.ExplainedStatement;
import org.permbench.explain.StatementDiagnosis;
import org.permbench.result.QueryPlan;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;
import org.permbench.suite.Workload;

/** Explains a workload's main statement for the first row of its feeder, in transactions that are rolled back. */
public final class WorkloadExplainer {
    private final VariantDatabase database;
    private final String phase;
    private final Workload workload;
    private final Job job;
    private final long seed;
    private Optional<ExplainedStatement> explained = Optional.empty();
    private String login = "";

    public WorkloadExplainer(VariantDatabase database, String phase, Workload workload, Job job, long seed) {
        this.database = database;
        this.phase = phase;
        this.workload = workload;
        this.job = job;
        this.seed = seed;
    }

    /**
     * The first half, on a client of the simple protocol, which it leaves inside the script's transaction.
     *
     * @return whether the script got as far as a statement that can be explained
     */
    public boolean run(Client client) throws SQLException {
        Session session = client.session();
        Optional<MainStatement> statement;
        try {
            statement = client.runUpToMainStatement(job, job.feed().rows().get(0));
        } catch (SQLException e) {
            return false; // The load will report it.
        }
        if (statement.isPresent() && session.inTransaction()) {
            boolean prepared = database.protocol().prepares();
            explained = Optional.of(
                    session.watched(() -> new ExplainedStatement(session.queries(), statement.get(), prepared)));
            login = session.queries().run("select session_user").get(0);
        }
        return explained.isPresent();
    }

    /** The second half, once that client is closed: a pooler may have only one backend to give. */
    public Optional<QueryPlan> diagnose() throws SQLException {
        if (explained.isEmpty()) {
            return Optional.empty();
        }
        StatementDiagnosis.Circumstances circumstances = new StatementDiagnosis.Circumstances(
                workload.name(),
                phase,
                login,
                job.feed().columns().contains("expect_error")
                        || workload.answer().checks().containsKey("expect_error")
                        || workload.source().text().contains("expect_error"),
                !database.variant().suite().existingDatabase(),
                database.server().isOwnerBehindPooler());
        try (Client client = database.ownersClient(
                Protocol.SIMPLE, seed, 0, database.timeout().multipliedBy(2))) {
            Session owner = client.session();
            Optional<QueryPlan> plan =
                    owner.watched(() -> StatementDiagnosis.of(owner.queries(), explained.get(), circumstances, () -> {
                        client.runUpToMainStatement(job, job.feed().rows().get(0));
                        return client;
                    }));
            owner.execute("rollback");
            return plan;
        }
    }
}
