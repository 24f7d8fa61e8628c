package org.permbench.generate;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.client.Session;
import org.permbench.client.Sessions;
import org.permbench.script.SqlFile;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.synthesize.IdentityChoice;

/** One server for many schemas, each in a database of its own. Their roles must have different names. */
final class SchemaServer implements AutoCloseable {
    /** Other sizes than init tries. */
    private static final Map<String, String> SIZES =
            Map.of("tenants", "6", "users", "31", "few", "95", "many", "190", "rows", "700");

    private final Database server =
            Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 10, false, false));
    private final Sessions sessions = new Sessions();
    private int databases;

    /** A suite, and the database that has its schema and no rows. */
    record Generated(GeneratedSuite suite, String schema, String role) {
        String summary() {
            return String.join("\n", suite.summary());
        }

        /** The names of the workloads that run. */
        List<String> workloads() {
            return Pattern.compile("(?m)^ *\\{ name = (\\w+), script")
                    .matcher(suite.files().get("suite.conf"))
                    .results()
                    .map(name -> name.group(1))
                    .toList();
        }
    }

    Generated generate(String sql, Optional<String> role, String... identities) throws SQLException {
        String schema = create("template0");
        run(schema, sql);
        String scratch = create(schema);
        GeneratedSuite suite = new SuiteGenerator(
                        new InitRequest(
                                Path.of("bench"),
                                List.of(),
                                role,
                                Stream.of(identities).map(IdentityChoice::parse).toList(),
                                Map.of()),
                        new SchemaSource(List.of(), Optional.of(sql), false, Map.of(), List.of()),
                        () -> connect(scratch),
                        line -> {})
                .generate();
        return new Generated(suite, schema, suite.summary().get(0).replace("Role: ", ""));
    }

    /** A new database, which the suite's files have seeded. */
    String seed(Generated generated) throws SQLException {
        String database = create(generated.schema());
        Map<String, String> variables = new HashMap<>(SIZES);
        variables.put("role", generated.role());
        for (Map.Entry<String, String> file : new TreeMap<>(generated.suite().files()).entrySet()) {
            if (file.getKey().matches("grants.sql|seed/(?!.*refusals).*")) {
                run(database, SqlFile.split(file.getKey(), file.getValue(), variables));
            }
        }
        return database;
    }

    /** Each table's name with a digest of its rows. */
    List<String> digests(String database) throws SQLException {
        return run(database, """
                select format('%s %s', oid::regclass, query_to_xml(
                    format('select md5(string_agg(t::text, '','' order by t::text)) from %s t', oid::regclass), false, true, ''))
                from pg_class where relkind = 'r' and oid >= 16384 order by oid::regclass::text""");
    }

    String create(String template) throws SQLException {
        String name = "schema_" + ++databases;
        run("postgres", "create database " + name + " template " + template);
        return name;
    }

    /** The first column of the last statement. */
    List<String> run(String database, String sql) throws SQLException {
        return run(database, SqlFile.split("test", sql));
    }

    private List<String> run(String database, List<SqlFile.Piece> pieces) throws SQLException {
        List<String> cells = List.of();
        try (Session session = connect(database)) {
            for (SqlFile.Piece piece : pieces) {
                cells = session.queries().run(piece.sql());
                if (piece instanceof SqlFile.Generator) {
                    session.queries().run(String.join(";", cells));
                }
            }
        }
        return cells;
    }

    String url(String database, String user) {
        return "postgres://" + user + "@127.0.0.1:"
                + server.owner().libpqEnvironment().get("PGPORT") + "/" + database;
    }

    private Session connect(String database) {
        try {
            return sessions.open(server.owner().in(database), Protocol.SIMPLE, Duration.ZERO);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        sessions.close();
        server.close();
    }
}
