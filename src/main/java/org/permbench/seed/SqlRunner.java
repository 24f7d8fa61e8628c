package org.permbench.seed;

import java.io.IOException;
import java.io.StringReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Session;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlFile;
import org.permbench.settings.Protocol;
import org.postgresql.PGConnection;

/** Sends a file's statements one by one, untouched. Any thread may ask how far it has got. */
final class SqlRunner {
    private static final Pattern PROGRESS = Pattern.compile("progress (\\d{1,15})/(\\d{1,15})");

    private final VariantDatabase database;
    private final Consumer<String> vetGenerated;
    private volatile String place = "";
    private volatile double generated = Double.NaN;
    private volatile @Nullable Statement current;

    /** {@code vetGenerated} may refuse a statement that {@code \gexec} made, by throwing. */
    SqlRunner(VariantDatabase database, Consumer<String> vetGenerated) {
        this.database = database;
        this.vetGenerated = vetGenerated;
    }

    /** Runs files as the owner, each on a new connection, with every statement as it is written. */
    void runUntouched(List<SourceFile> files) {
        files.forEach(file -> run(file, SqlFile.split(file.name(), file.text())));
    }

    /** As {@link #runUntouched}, with the variant's variables filled in. */
    void runWithVariables(List<SourceFile> files) {
        files.forEach(file -> run(file, SqlFile.split(file.name(), file.text(), database.variables())));
    }

    private void run(SourceFile file, List<SqlFile.Piece> pieces) {
        try (Session session = database.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            run(session, file.name(), pieces);
        }
    }

    /** A failure names the file and the line. */
    private void run(Session session, String source, List<SqlFile.Piece> pieces) {
        for (SqlFile.Piece piece : pieces) {
            place = source + ":" + piece.line();
            try (Statement statement = session.connection().createStatement()) {
                statement.setEscapeProcessing(false);
                current = statement;
                if (piece instanceof SqlFile.Copy copy) {
                    session.connection()
                            .unwrap(PGConnection.class)
                            .getCopyAPI()
                            .copyIn(copy.sql(), new StringReader(copy.data()));
                } else if (piece instanceof SqlFile.Generator) {
                    generate(statement, source, piece);
                } else {
                    statement.execute(piece.sql());
                }
            } catch (SQLException e) {
                throw SetupException.at(
                        source, piece.line() + SqlErrors.lineOffset(e, piece.sql()), SqlErrors.describeInFull(e));
            } catch (IOException e) {
                throw SetupException.at(source, piece.line(), "COPY failed: " + e.getMessage());
            } finally {
                current = null;
                generated = Double.NaN;
            }
        }
        if (session.inTransaction()) {
            throw new SetupException(
                    source + ": the file ends inside a transaction, so its work would be lost. Add a commit.");
        }
    }

    /** The statement under way, and its share done if it says so. */
    Activity activity() {
        double done = generated;
        Statement statement = current;
        try {
            SQLWarning notice = statement == null || !Double.isNaN(done) ? null : statement.getWarnings();
            for (; notice != null; notice = notice.getNextWarning()) {
                Matcher progress = PROGRESS.matcher(String.valueOf(notice.getMessage()));
                if (progress.find()) {
                    done = Double.parseDouble(progress.group(1)) / Math.max(1, Double.parseDouble(progress.group(2)));
                }
            }
        } catch (SQLException justFinished) {
            done = Double.NaN;
        }
        return new Activity(place, done);
    }

    /** Names work that is no statement of a file. */
    void doing(String what) {
        place = what;
    }

    private void generate(Statement statement, String source, SqlFile.Piece piece) throws SQLException {
        List<String> statements = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(piece.sql())) {
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    String sql = rows.getString(column);
                    if (sql != null) {
                        statements.add(sql);
                    }
                }
            }
        }
        for (int i = 0; i < statements.size(); i++) {
            generated = (double) i / statements.size();
            try {
                vetGenerated.accept(statements.get(i));
                statement.execute(statements.get(i));
            } catch (SQLException | SetupException e) {
                String reason = e instanceof SQLException failure ? SqlErrors.describeInFull(failure) : e.getMessage();
                throw SetupException.at(source, piece.line(), "in generated statement " + (i + 1) + ": " + reason);
            }
        }
    }
}
