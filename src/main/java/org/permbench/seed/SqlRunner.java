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
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Session;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.migration.MigrationTool;
import org.permbench.platform.Provisions;
import org.permbench.platform.SetupSession;
import org.permbench.script.PsqlVariables;
import org.permbench.script.SqlFile;
import org.permbench.settings.Protocol;
import org.permbench.verdict.Figures;
import org.postgresql.PGConnection;

/** Sends a file's statements one by one, as the owner and on a new connection. Any thread may ask how far it has got. */
final class SqlRunner {
    private static final Pattern PROGRESS = Pattern.compile("progress (\\d{1,15})/(\\d{1,15})");

    private final VariantDatabase database;
    private final Consumer<String> vet;
    private Consumer<String> echo = line -> {};
    private volatile String place = "";
    private volatile double generated = Double.NaN;
    private volatile @Nullable Statement current;

    /** {@code vet} may refuse a statement, by throwing. */
    SqlRunner(VariantDatabase database, Consumer<String> vet) {
        this.database = database;
        this.vet = vet;
    }

    /** Where the text of each {@code \echo} goes from now on. */
    void echoTo(Consumer<String> lines) {
        echo = lines;
    }

    /** Runs files without the variant's variables. */
    void runUntouched(List<SourceFile> files) {
        files.forEach(file -> run(file, PsqlVariables.sparingSql(Map.of()), Optional.empty(), false));
    }

    void runWithVariables(List<SourceFile> files) {
        files.forEach(file -> run(file, PsqlVariables.of(database.variables()), Optional.empty(), false));
    }

    /** Runs a file of a project's own, and supplies what it takes for granted. */
    void runSetup(SourceFile file, MigrationTool tool, Provisions provisions) {
        run(file, PsqlVariables.sparingSql(database.variables()), Optional.of(provisions), tool.usesTransaction());
    }

    private void run(SourceFile file, PsqlVariables variables, Optional<Provisions> provisions, boolean transaction) {
        try (Session session = database.asOwner(Protocol.SIMPLE, Duration.ZERO)) {
            // Every variant draws the same numbers from random(), and each file draws other ones.
            session.queries()
                    .run("select setseed("
                            + Math.floorMod(
                                    String.valueOf(file.path().getFileName()).hashCode(), 1000) + " / 1000.0)");
            Optional<SetupSession> setup = provisions.map(present ->
                    new SetupSession(new Queries(session.connection()), session::inTransaction, present, transaction));
            database.variant().suite().includes().walk(file, variables, (source, piece) -> {
                place = source.name() + ":" + piece.line();
                try {
                    run(session, setup, piece, variables);
                } catch (SQLException e) {
                    throw SetupException.at(
                            source.name(),
                            piece.line() + SqlErrors.lineOffset(e, piece.sql()),
                            provisions
                                    .map(present -> explain(present, e))
                                    .orElseGet(() -> SqlErrors.describeInFull(e)));
                } catch (SetupException e) {
                    throw SetupException.at(source.name(), piece.line(), String.valueOf(e.getMessage()));
                }
            });
            if (setup.isPresent()) {
                setup.get().commit();
            }
            if (session.inTransaction()) {
                throw new SetupException(
                        file.name() + ": the file ends inside a transaction, so its work would be lost. Add a commit.");
            }
        } catch (SQLException e) {
            throw new SetupException(file.name() + ", at its commit: " + SqlErrors.describeInFull(e), e);
        }
    }

    /** A failure of the set-up, and the way out. */
    String explain(Provisions provisions, SQLException failure) {
        return Figures.sentence(SqlErrors.describeInFull(failure))
                + provisions.advice(failure, database.server().info().major());
    }

    private void run(Session session, Optional<SetupSession> setup, SqlFile.Piece piece, PsqlVariables variables)
            throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            current = statement;
            if (piece instanceof SqlFile.Echo line) {
                echo.accept(line.text());
            } else if (piece instanceof SqlFile.Copy copy) {
                send(setup, copy.sql(), sql -> copy(session, sql, copy.data()));
            } else if (piece instanceof SqlFile.Capture capture) {
                send(setup, capture.sql(), sql -> capture(statement.executeQuery(sql), capture.prefix(), variables));
            } else if (piece instanceof SqlFile.Generator) {
                generate(statement, setup, piece);
            } else {
                send(setup, piece.sql(), statement::execute);
            }
        } finally {
            current = null;
            generated = Double.NaN;
        }
    }

    private void send(Optional<SetupSession> setup, String sql, SetupSession.Sender sender) throws SQLException {
        vet.accept(sql);
        if (setup.isPresent()) {
            setup.get().send(place, sql, sender);
        } else {
            sender.send(sql);
        }
    }

    private static void copy(Session session, String sql, String data) throws SQLException {
        try {
            session.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql, new StringReader(data));
        } catch (IOException e) {
            throw new SetupException("COPY failed: " + e.getMessage(), e);
        }
    }

    private static void capture(ResultSet rows, String prefix, PsqlVariables variables) throws SQLException {
        if (!rows.next() || !rows.isLast()) {
            throw new SetupException("the query before \\gset must give exactly one row.");
        }
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            variables.set(prefix + rows.getMetaData().getColumnLabel(column), rows.getString(column));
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

    private void generate(Statement statement, Optional<SetupSession> setup, SqlFile.Piece piece) throws SQLException {
        List<String> statements = new ArrayList<>();
        send(setup, piece.sql(), query -> {
            ResultSet rows = statement.executeQuery(query);
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    Optional.ofNullable(rows.getString(column)).ifPresent(statements::add);
                }
            }
        });
        for (int i = 0; i < statements.size(); i++) {
            generated = (double) i / statements.size();
            try {
                send(setup, statements.get(i), statement::execute);
            } catch (SQLException | SetupException e) {
                String reason = e instanceof SQLException failure ? SqlErrors.describeInFull(failure) : e.getMessage();
                throw new SetupException("in generated statement " + (i + 1) + ": " + reason, e);
            }
        }
    }
}
