package org.permbench.synthesize;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.permbench.answer.Reply;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;

/** Tries SQL inside an open transaction, which a failure leaves usable. */
public final class Trials {
    /**
     * What the last statement of some SQL gave, or else the server's refusal.
     *
     * @param rows as text
     * @param count the rows that it returned or changed
     */
    public record Trial(List<List<String>> rows, long count, Optional<SQLException> failure) {
        public boolean gave(String cell) {
            return !rows.isEmpty() && rows.get(0).get(0).equals(cell);
        }

        public String code() {
            return failure.map(SQLException::getSQLState).orElse("");
        }

        public String reason() {
            return failure.map(SqlErrors::reason).orElse("");
        }
    }

    private static final String UNDO = "rollback to trial; release trial";

    private final Queries queries;

    public Trials(Queries queries) {
        this.queries = queries;
    }

    /** For SQL that must work. */
    public List<String> run(String sql) {
        try {
            return queries.run(sql);
        } catch (SQLException e) {
            throw new SetupException("The server that init works on failed: " + SqlErrors.describeInFull(e), e);
        }
    }

    /** Keeps what the SQL did, if it works. */
    public Trial keep(String sql) {
        return attempt(sql, "release trial");
    }

    /** Undoes what the SQL did. */
    public Trial peek(String sql) {
        return attempt(sql, UNDO);
    }

    /** The number that a query gives, or 0 if it fails. */
    public long count(String sql) {
        return peek(sql).rows().stream()
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .findFirst()
                .orElse(0);
    }

    private Trial attempt(String sql, String ending) {
        run("savepoint trial");
        try (Statement statement =
                queries.connection().createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            List<Reply> replies = new ArrayList<>();
            // A call has no count of rows, and results may follow it.
            do {
                Reply.collect(statement, replies);
            } while (statement.getMoreResults(Statement.KEEP_CURRENT_RESULT) || statement.getLargeUpdateCount() >= 0);
            Reply last = replies.isEmpty() ? new Reply(null, 0) : replies.get(replies.size() - 1);
            List<List<String>> rows = new ArrayList<>();
            for (ResultSet result = last.rows(); result != null && result.next(); ) {
                rows.add(cells(result));
            }
            run(ending);
            return new Trial(rows, last.count(), Optional.empty());
        } catch (SQLException e) {
            run(UNDO);
            return new Trial(List.of(), 0, Optional.of(e));
        }
    }

    /** A null is an empty text. */
    private static List<String> cells(ResultSet row) throws SQLException {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            cells.add(Objects.requireNonNullElse(row.getString(i), ""));
        }
        return cells;
    }
}
