package org.permbench.seed;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Feed;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.ConnectionLoan;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;
import org.permbench.settings.Protocol;
import org.permbench.suite.Feeder;

/** Reads feeders' rows, as the server's text. */
final class Feeders {
    /** A cast would spell a boolean "true", where the server's text is "t". */
    private static final String AS_TEXT = "case when num_nulls(c#) = 0 then format('%s', c#) end as c#";

    /** About what the driver, the feeder and the run hold at once for a row, and for each value beside twice its text. */
    private static final int BYTES_OF_OBJECTS = 100;

    private static final Set<String> QUERIES = Set.of("select", "with", "table", "values");
    private static final double SHARE_OF_HEAP = 0.7;
    private static final String TOO_LARGE = "the feeder's rows do not fit in memory. Draw a sample, or raise -Xmx.";

    private final VariantDatabase database;
    private final FeederSource source;

    Feeders(VariantDatabase database, FeederSource source) {
        this.database = database;
        this.source = source;
    }

    Feed read(Feeder feeder) {
        if (feeder instanceof Feeder.Rows rows) {
            return Feed.ofText(rows.columns(), rows.rows());
        }
        database.safeguards().vet(feeder);
        SourceFile file = ((Feeder.Query) feeder).file();
        SqlFile.Piece query = statement(file, database.variables());
        try {
            return read(file, query, columns(file, query));
        } catch (OutOfMemoryError e) {
            throw SetupException.at(file.name(), query.line(), TOO_LARGE);
        }
    }

    private Feed read(SourceFile file, SqlFile.Piece query, List<String> columns) {
        List<Map<String, Object>> records = records(file, query, columns.size());
        if (records.isEmpty()) {
            throw SetupException.at(file.name(), query.line(), "the feeder gives no rows." + hiddenByPolicies(query));
        }
        if (Boolean.TRUE.equals(records.get(records.size() - 1).get("too_large"))) {
            throw SetupException.at(file.name(), query.line(), TOO_LARGE);
        }
        if (records.size() > Feed.MAX_ROWS) {
            throw new SetupException(file.name() + ": the feeder gives more than " + Feed.MAX_ROWS
                    + " rows. Draw a sample, or leave variables without a stored answer to \\set.");
        }
        List<String> keys =
                IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList();
        List<List<@Nullable String>> rows = new ArrayList<>(records.size());
        for (Map<String, Object> record : records) {
            rows.add(keys.stream()
                    .<@Nullable String>map(key -> (String) record.get(key))
                    .toList());
        }
        return Feed.ofText(columns, rows);
    }

    /** The file's one statement, with its variables filled in. */
    static SqlFile.Piece statement(SourceFile file, Map<String, String> variables) {
        List<SqlFile.Piece> pieces = SqlFile.split(file.name(), file.text(), variables);
        if (pieces.size() != 1 || !(pieces.get(0) instanceof SqlFile.Statement)) {
            throw new SetupException(
                    file.name() + ": this must hold exactly one query, and it has " + pieces.size() + " statements.");
        }
        return pieces.get(0);
    }

    /** Runs the query for no rows. To describe it, the driver would leave a prepared statement in a pooler's session. */
    private List<String> columns(SourceFile file, SqlFile.Piece query) {
        String sql = "select * from (" + SqlText.forJdbc(query.sql()) + "\n) as feeder limit 0";
        boolean isQuery = QUERIES.containsAll(SqlText.leadingWords(query.sql(), 1));
        try (Session session = database.asOwner(Protocol.EXTENDED, database.timeout());
                PreparedStatement statement = session.connection().prepareStatement(sql)) {
            ResultSetMetaData described =
                    isQuery ? session.watched(statement::executeQuery).getMetaData() : null;
            if (described == null || described.getColumnCount() == 0) {
                throw SetupException.at(file.name(), query.line(), "a feeder must be a query that returns columns.");
            }
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                String name = described.getColumnLabel(i);
                if (columns.contains(name) || !name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
                    throw SetupException.at(
                            file.name(),
                            query.line(),
                            "column " + i + " is named \"" + name
                                    + "\". Give each column a variable name of its own, with AS.");
                }
                columns.add(name);
            }
            return columns;
        } catch (SQLException e) {
            throw SetupException.at(
                    file.name(), query.line() + SqlErrors.lineOffset(e, sql), SqlErrors.describeInFull(e));
        }
    }

    /** The server counts the bytes: once the heap is full, any thread may be the one that fails. */
    private List<Map<String, Object>> records(SourceFile file, SqlFile.Piece query, int columns) {
        long most = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP);
        String bytes = BYTES_OF_OBJECTS * (columns + 1L) + " + "
                + list(columns, "2 * coalesce(octet_length(c#), 0)::bigint", " + ");
        String sql = String.format(
                Locale.ROOT,
                Resources.text(Feeders.class, "feeder.sql"),
                list(columns, "c#", ", "),
                list(columns, AS_TEXT, ", "),
                bytes,
                SqlText.forJdbc(query.sql()),
                Feed.MAX_ROWS + 1,
                most,
                list(columns, "case when total <= " + most + " then c# end as c#", ", "));
        try (Session session = database.asOwner(Protocol.EXTENDED, database.patience())) {
            try (ConnectionLoan loan = ConnectionLoan.of(session.connection())) {
                return session.watched(() -> source.read(loan.url(), "", "", sql));
            } catch (SQLException | RuntimeException e) {
                if (session.timedOut()) {
                    throw SetupException.at(
                            file.name(),
                            query.line(),
                            "the feeder gave no answer within "
                                    + database.patience().toSeconds() + " s. Raise timeout.");
                }
                if ((e instanceof SQLException ? e : e.getCause()) instanceof SQLException failure) {
                    throw SetupException.at(file.name(), query.line(), SqlErrors.describeInFull(failure));
                }
                // Gatling's feeder refuses to be empty.
                if (String.valueOf(e.getMessage()).matches("(?is).*(empty|no record).*")) {
                    return List.of();
                }
                throw SetupException.at(file.name(), query.line(), e.toString());
            }
        }
    }

    /** A sentence or two, if policies bind the role that reads feeders. */
    private String hiddenByPolicies(SqlFile.Piece query) {
        record Bound(String table, boolean forced, String role) {}
        try (Session session = database.asOwner(Protocol.EXTENDED, database.timeout())) {
            List<Bound> bound = session.watched(() -> session.queries()
                    .query(
                            Resources.text(Feeders.class, "forced-tables.sql"),
                            row -> new Bound(row.getString(1), row.getBoolean(2), row.getString(3)),
                            query.sql()));
            return bound.isEmpty()
                    ? ""
                    : " Feeders run as " + bound.get(0).role() + " without an identity, and policies bind that role on "
                            + bound.stream().map(Bound::table).collect(Collectors.joining(", "))
                            + (bound.get(0).forced() ? ", because of FORCE ROW LEVEL SECURITY" : "")
                            + ". Connect as a role with BYPASSRLS, give this role a policy of its own, or use a feeder that does not read those tables.";
        } catch (SQLException unknown) {
            return "";
        }
    }

    private static String list(int columns, String pattern, String separator) {
        return IntStream.range(0, columns)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
                .collect(Collectors.joining(separator));
    }
}
