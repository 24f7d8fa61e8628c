package org.permbench.seed;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.SeedResult.TableSize;
import org.permbench.script.SqlFile;
import org.permbench.settings.Protocol;

/** Vacuums and measures a database's tables. */
public final class Tables {
    private static final String LIST = Resources.text(Tables.class, "tables.sql");

    private static final String PARENTS = Resources.text(Tables.class, "parent-tables.sql");

    private final VariantDatabase database;

    public Tables(VariantDatabase database) {
        this.database = database;
    }

    /**
     * Rewrites and analyzes every table and materialized view that has rows, and analyzes their parents. The second vacuum restores the visibility map, which the rewrite
     * drops. Empty tables stay unanalyzed: statistics that say "empty" give a later seed very slow plans.
     */
    public void compact() {
        vacuum(Duration.ZERO, List.of("vacuum (full, analyze) ", "vacuum "));
        if (database.variant().suite().existingDatabase()) {
            return;
        }
        try (Session session = database.asOwner(Protocol.EXTENDED, Duration.ZERO)) {
            for (String parent : session.queries().run(PARENTS)) {
                database.doing("analyzing " + parent);
                session.execute("analyze " + parent);
            }
        } catch (SQLException e) {
            throw new SetupException("Cannot analyze: " + SqlErrors.describeInFull(e), e);
        }
    }

    /** Removes what a step's writes left behind, so that the next step inherits no bloat. */
    public void clean() {
        vacuum(database.patience(), List.of("vacuum (index_cleanup on) "));
    }

    /** The size with indexes, and the exact row count, of each table in the suite's {@code storage} schemas. */
    public List<TableSize> sizes() {
        List<String> schemas = database.variant().suite().storage();
        if (schemas.isEmpty()) {
            return List.of();
        }
        database.doing("sizing tables");
        try (Session session = database.asOwner(Protocol.EXTENDED, Duration.ZERO)) {
            List<TableSize> sizes = new ArrayList<>();
            for (Map.Entry<String, Long> table : list(session, schemas)) {
                sizes.add(new TableSize(table.getKey(), table.getValue(), count(session, "only " + table.getKey())));
            }
            return sizes;
        } catch (SQLException e) {
            throw new SetupException("Cannot size the tables: " + SqlErrors.describeInFull(e), e);
        }
    }

    /** The columns of a query's one row. */
    public Map<String, String> facts(SourceFile file) {
        SqlFile.Piece query = Feeders.statement(file, database.variables());
        try (Session session = database.asOwner(Protocol.SIMPLE, database.patience())) {
            List<Map<String, String>> rows =
                    session.watched(() -> session.queries().run(query.sql(), Tables::columns));
            if (rows.size() != 1) {
                throw SetupException.at(file.name(), query.line(), "facts need exactly one row.");
            }
            return rows.get(0);
        } catch (SQLException e) {
            throw SetupException.at(
                    file.name(), query.line() + SqlErrors.lineOffset(e, query.sql()), SqlErrors.describeInFull(e));
        }
    }

    private static Map<String, String> columns(ResultSet row) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            columns.put(row.getMetaData().getColumnLabel(i), Objects.requireNonNullElse(row.getString(i), ""));
        }
        return columns;
    }

    private void vacuum(Duration timeout, List<String> commands) {
        if (database.variant().suite().existingDatabase()) {
            return;
        }
        try (Session session = database.asOwner(Protocol.EXTENDED, timeout)) {
            try {
                for (Map.Entry<String, Long> listed : list(session, List.of())) {
                    String table = listed.getKey();
                    database.doing("vacuuming " + table);
                    if (hasRows(session, table)) {
                        for (String command : commands) {
                            session.execute(command + table);
                        }
                    }
                }
            } catch (SQLException e) {
                throw new SetupException("Cannot vacuum: " + session.explain(e), e);
            }
        }
    }

    private static List<Map.Entry<String, Long>> list(Session session, List<String> schemas) throws SQLException {
        return session.watched(() ->
                session.queries().query(LIST, row -> Map.entry(row.getString(1), row.getLong(2)), schemas, schemas));
    }

    private static long count(Session session, String from) throws SQLException {
        return session.watched(() -> session.queries().run("select count(*) from " + from, row -> row.getLong(1)))
                .get(0);
    }

    /** An owner whom policies bind cannot tell, and must go by the pages that the table has. */
    private static boolean hasRows(Session session, String table) throws SQLException {
        return session.watched(() -> session.queries()
                                .query("select row_security_active(?)", row -> row.getBoolean(1), table))
                        .get(0)
                || count(session, "(select from only " + table + " limit 1) as one") > 0;
    }
}
