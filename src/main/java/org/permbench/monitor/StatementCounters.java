package org.permbench.monitor;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.Diagnosis.ServerStatement;

/** Deltas of {@code pg_stat_statements}, which is never reset. Until {@link #locate} finds it, there are none. */
final class StatementCounters {
    private static final int MOST_STATEMENTS = 20;

    /** Hidden statements have no id. */
    private record Key(@Nullable String queryId, boolean nested) {}

    private final Queries queries;
    private final Consumer<String> warn;
    private @Nullable String query;
    private Map<Key, ServerStatement> marked = Map.of();

    StatementCounters(Queries queries, Consumer<String> warn) {
        this.queries = queries;
        this.warn = warn;
    }

    void locate(boolean mayInstall) {
        try {
            String findSchema = Resources.text(StatementCounters.class, "statements-schema.sql");
            if (mayInstall && queries.run(findSchema).isEmpty()) {
                queries.run(Resources.text(StatementCounters.class, "statements-install.sql"));
            }
            List<String> schemas = queries.run(findSchema);
            if (schemas.isEmpty()) {
                unavailable("the extension is not installed in this database");
                return;
            }
            query = Resources.text(StatementCounters.class, "statements.sql").replace("%s", schemas.get(0));
            read();
            if (query != null && !queries.run("show pg_stat_statements.track").contains("all")) {
                warn.accept("Statements inside functions were not counted. Set pg_stat_statements.track to all.");
            }
        } catch (SQLException e) {
            unavailable(SqlErrors.reason(e));
        }
    }

    void mark() {
        marked = read();
    }

    /** The statements that took the most time since the mark, the longest first. */
    List<ServerStatement> sinceMark() {
        Map<Key, ServerStatement> deltas = read();
        deltas.replaceAll((key, now) -> minus(now, marked.get(key)));
        deltas.values().removeIf(delta -> delta.calls() == 0);
        if (deltas.keySet().removeIf(key -> key.queryId() == null)) {
            warn.accept("pg_stat_statements hid the statements of other roles. "
                    + "Grant pg_read_all_stats to the role that permbench connects as.");
        }
        return deltas.values().stream()
                .sorted(Comparator.comparingDouble(ServerStatement::totalMs).reversed())
                .limit(MOST_STATEMENTS)
                .toList();
    }

    private Map<Key, ServerStatement> read() {
        Map<Key, ServerStatement> counters = new HashMap<>();
        try {
            if (query != null) {
                queries.query(query, StatementCounters::entry).forEach(e -> counters.put(e.getKey(), e.getValue()));
            }
        } catch (SQLException e) {
            unavailable(SqlErrors.reason(e));
        }
        return counters;
    }

    private void unavailable(String reason) {
        query = null;
        warn.accept("pg_stat_statements could not be read: " + reason);
    }

    private static Map.Entry<Key, ServerStatement> entry(ResultSet row) throws SQLException {
        boolean nested = !row.getBoolean(2);
        return Map.entry(
                new Key(row.getString(1), nested),
                new ServerStatement(
                        row.getString(3),
                        nested,
                        row.getLong(4),
                        row.getDouble(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.getLong(8)));
    }

    /** A counter that went down was reset or evicted meanwhile, so all that it holds is new. */
    private static ServerStatement minus(ServerStatement now, @Nullable ServerStatement before) {
        if (before == null || before.calls() > now.calls()) {
            return now;
        }
        return new ServerStatement(
                now.query(),
                now.nested(),
                now.calls() - before.calls(),
                now.totalMs() - before.totalMs(),
                now.rows() - before.rows(),
                now.blocksHit() - before.blocksHit(),
                now.blocksRead() - before.blocksRead());
    }
}
