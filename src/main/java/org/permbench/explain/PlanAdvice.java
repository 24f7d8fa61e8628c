package org.permbench.explain;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.result.QueryPlan;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;

/** Explains a statement as the role in force, and names what users tend to miss. */
public final class PlanAdvice {
    private static final Set<String> EXPLAINABLE =
            Set.of("select", "insert", "update", "delete", "merge", "values", "table", "with", "execute");
    private static final Set<String> TRANSACTION_CONTROL =
            Set.of("begin", "start", "commit", "end", "rollback", "abort", "prepare", "savepoint", "release");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A quick statement is explained several times, since the first time also fills the session's caches. */
    private static final int RUNS = 4;

    private static final double QUICK_MS = 50;

    private PlanAdvice() {}

    /**
     * Runs the statement a few times within the connection's open transaction, which it leaves as it found it. Of
     * several statements in one text, the last query is explained, after those before it have run.
     *
     * @return nothing for a statement that has no plan or fails, and outside a transaction
     */
    public static Optional<QueryPlan> explain(Connection connection, String workload, String phase, String sql) {
        Queries queries = new Queries(connection);
        try {
            List<String> statements = upToLastQuery(sql);
            if (statements.isEmpty()) {
                return Optional.empty();
            }
            queries.run("savepoint permbench_explain");
            try {
                List<JsonNode> runs = measure(queries, statements);
                String plan = String.join("\n", explain(queries, "analyze, buffers, costs off", statements));
                PlanReview review = new PlanReview(queries, last(statements), runs);
                return Optional.of(
                        new QueryPlan(workload, phase, last(statements), plan, review.findings(), review.unseen()));
            } finally {
                queries.run("rollback to permbench_explain");
                queries.run("release permbench_explain");
            }
        } catch (SQLException | JsonProcessingException | SetupException e) {
            return Optional.empty();
        }
    }

    private static List<String> upToLastQuery(String sql) {
        List<String> statements = new ArrayList<>();
        int queryEnd = 0;
        for (SqlFile.Piece piece : SqlFile.split("statement", sql)) {
            String verb = String.join("", SqlText.leadingWords(piece.sql(), 1));
            if (!TRANSACTION_CONTROL.contains(verb)) {
                statements.add(piece.sql());
                queryEnd = EXPLAINABLE.contains(verb) ? statements.size() : queryEnd;
            }
        }
        return statements.subList(0, queryEnd);
    }

    /** Costs stay on here, because the server reports JIT only with them. */
    private static List<JsonNode> measure(Queries queries, List<String> statements)
            throws SQLException, JsonProcessingException {
        List<JsonNode> runs = new ArrayList<>();
        do {
            List<String> json = explain(queries, "analyze, verbose, timing off, format json", statements);
            runs.add(JSON.readTree(json.get(0)).path(0));
        } while (runs.size() < RUNS && last(runs).path("Execution Time").asDouble() < QUICK_MS);
        return runs;
    }

    private static List<String> explain(Queries queries, String options, List<String> statements) throws SQLException {
        queries.run("rollback to permbench_explain");
        for (String earlier : statements.subList(0, statements.size() - 1)) {
            queries.run(earlier);
        }
        return queries.run("explain (" + options + ") " + last(statements));
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
