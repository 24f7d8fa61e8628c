package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.permbench.client.MainStatement;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.plan.Pace;
import org.permbench.script.SqlText;

/** A main statement as it ran for the tested role: its plans, or its failure. */
public final class ExplainedStatement {
    /** A quick statement is explained several times, since the first time also fills the session's caches. */
    private static final int RUNS = 4;

    private static final double QUICK_MS = 50;
    private static final String PREPARED = "permbench_explained";

    /** Costs stay on, because the server reports JIT only with them. */
    private static final String MEASURED = "analyze, verbose, timing off, format json";

    final String sql;
    final String role;
    final boolean prepared;

    /** The tables whose policies bind the role. */
    final Set<String> bound;

    /** Empty after a failure. */
    final List<JsonNode> runs = new ArrayList<>();

    String text = "";
    Optional<SQLException> failure = Optional.empty();

    /** The plan for these very values, if the one that was timed is generic. */
    Optional<JsonNode> custom = Optional.empty();

    private final Queries queries;

    /**
     * Runs the statement a few times within the connection's open transaction, which it leaves as it found it.
     *
     * @param prepared whether the load prepares it, so that the server may come to use a generic plan
     */
    public ExplainedStatement(Queries queries, MainStatement statement, boolean prepared) throws SQLException {
        this.queries = queries;
        this.sql = statement.text().strip().replaceFirst(";$", "");
        this.prepared = prepared;
        this.role = queries.run("select current_user").get(0);
        this.bound = Set.copyOf(queries.run(Resources.text(ExplainedStatement.class, "bound-tables.sql")));
        try {
            if (prepared) {
                measurePrepared(statement);
            } else {
                measure(sql);
            }
        } catch (SQLException e) {
            failure = Optional.of(e);
            runs.clear();
        }
    }

    JsonNode run() {
        return runs.get(runs.size() - 1);
    }

    List<PlanNode> nodes() {
        return PlanNode.top(run()).tree();
    }

    /** The quickest of the runs' {@code Planning Time} or {@code Execution Time}. */
    double leastMs(String time) {
        return runs.stream()
                .mapToDouble(each -> each.path(time).asDouble())
                .min()
                .orElse(0);
    }

    boolean isQuick() {
        return leastMs("Execution Time") < QUICK_MS;
    }

    /** The server settles on a plan as it would under load, without running the statement. */
    private void measurePrepared(MainStatement statement) throws SQLException {
        queries.undoing(
                () -> queries.run("prepare " + PREPARED + " as " + SqlText.numberParameters(statement.template())));
        try {
            String execute = "execute " + PREPARED
                    + (statement.values().isEmpty() ? "" : "(" + String.join(", ", statement.values()) + ")");
            for (int i = 0; i < Pace.RUNS_TO_GENERIC_PLAN; i++) {
                explain("costs off", execute);
            }
            measure(execute);
            // Before version 14 the view lacks the count.
            if (!statement.values().isEmpty()
                    && queries.run("select (to_jsonb(s) ->> 'generic_plans')::bigint > 0"
                                    + " from pg_prepared_statements s where name = '" + PREPARED + "'")
                            .contains("t")) {
                custom = Optional.of(PlanNode.parse(explain(MEASURED, sql).get(0)));
            }
        } finally {
            queries.run("deallocate " + PREPARED);
        }
    }

    private void measure(String statement) throws SQLException {
        do {
            runs.add(PlanNode.parse(explain(MEASURED, statement).get(0)));
        } while (runs.size() < RUNS && isQuick());
        text = String.join("\n", explain("analyze, buffers, costs off", statement));
    }

    private List<String> explain(String options, String statement) throws SQLException {
        return queries.undoing(() -> queries.run("explain (" + options + ") " + statement));
    }
}
