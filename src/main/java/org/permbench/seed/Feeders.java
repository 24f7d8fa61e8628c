package org.permbench.seed;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Feed;
import org.permbench.client.Session;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;
import org.permbench.settings.Protocol;
import org.permbench.suite.Feeder;

/** Reads feeders' rows, as the server's text. */
final class Feeders {
    /** A cast would spell a boolean "true", where the server's text is "t". */
    private static final String AS_TEXT = "case when num_nulls(c#) = 0 then format('%s', c#) end as c#";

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
        SourceFile file = ((Feeder.Query) feeder).file();
        SqlFile.Piece query = statement(file, database.variables());
        List<String> columns = columns(file, query);
        List<Map<String, Object>> records = records(file, query, columns.size());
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

    private List<String> columns(SourceFile file, SqlFile.Piece query) {
        try (Session session = database.asOwner(Protocol.EXTENDED, database.timeout());
                PreparedStatement statement = session.connection().prepareStatement(SqlText.forJdbc(query.sql()))) {
            ResultSetMetaData described = session.watched(statement::getMetaData);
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
                    file.name(), query.line() + SqlErrors.lineOffset(e, query.sql()), SqlErrors.describeInFull(e));
        }
    }

    /** The source's connection is out of our reach, so it works on a thread that we can stop waiting for. */
    private List<Map<String, Object>> records(SourceFile file, SqlFile.Piece query, int columns) {
        String sql = "select " + list(columns, AS_TEXT) + " from (\n" + SqlText.forJdbc(query.sql()) + "\n) as feeder ("
                + list(columns, "c#") + ") limit " + (Feed.MAX_ROWS + 1);
        Endpoint owner = database.owner();
        String url = owner.jdbcUrl() + (database.readOnly() ? "&readOnly=true&readOnlyMode=always" : "");
        FutureTask<List<Map<String, Object>>> reading =
                new FutureTask<>(() -> source.read(url, owner.user(), owner.password(), sql));
        Thread thread = new Thread(reading, "permbench-feeder");
        thread.setDaemon(true);
        thread.start();
        try {
            return reading.get(database.patience().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            String reason = cause instanceof SQLException failure
                    ? SqlErrors.describeInFull(failure)
                    : cause instanceof OutOfMemoryError
                            ? "the feeder's rows do not fit in memory. Draw a sample."
                            : String.valueOf(cause.getMessage()).matches("(?is).*(empty|no record).*")
                                    ? "the feeder gives no rows."
                                    : cause.toString();
            throw SetupException.at(file.name(), query.line(), reason);
        } catch (TimeoutException e) {
            throw SetupException.at(
                    file.name(),
                    query.line(),
                    "the feeder gave no answer within " + database.patience().toSeconds() + " s. Raise timeout.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SetupException("The run was interrupted.", e);
        }
    }

    private static String list(int columns, String pattern) {
        return IntStream.range(0, columns)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
                .collect(Collectors.joining(", "));
    }
}
