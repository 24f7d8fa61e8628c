package org.permbench.generate;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.endpoint.ConnectionUrl;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.platform.Platform;
import org.permbench.synthesize.SeedRequest;

/** The schema of a live database as SQL. It reads the catalog in a read-only transaction, and no row of any table. */
record SchemaDump(String sql, boolean supabase) {
    private static final String BUILT_IN_ROLES = "^pg_|^postgres$";
    private static final String SUPABASE_ROLES =
            "|^supabase_|^pgsodium_|^(anon|authenticated|service_role|authenticator|dashboard_user|pgbouncer)$";

    /** One statement, and the objects that it needs. */
    private record Definition(String object, String sql, List<String> needs) {}

    static SchemaDump of(String url) {
        Endpoint endpoint = new ExternalAddress(url, System.getenv()).home();
        try (Connection connection = endpoint.connect(Map.of("prepareThreshold", "0"))) {
            Queries queries = new Queries(connection);
            queries.run("begin isolation level repeatable read read only");
            String searchPath = queries.run("show search_path").get(0);
            queries.run("set local search_path = pg_catalog; set local jit = off; set local lock_timeout = '30s'");
            boolean supabase =
                    queries.run(text("is-supabase"), row -> row.getBoolean(1)).get(0);
            List<String> statements = new ArrayList<>(List.of(
                    "alter database postgres set search_path = " + (searchPath.isBlank() ? "''" : searchPath),
                    "set search_path = pg_catalog",
                    "set check_function_bodies = off"));
            statements.addAll(queries.query(
                    text("dump-roles"), row -> row.getString(1), BUILT_IN_ROLES + (supabase ? SUPABASE_ROLES : "")));
            List<Definition> definitions = queries.query(
                    text("dump-objects"),
                    row -> new Definition(row.getString("object"), row.getString("sql"), Queries.texts(row, "needs")),
                    supabase ? SeedRequest.PLATFORM_SCHEMAS : List.of(),
                    Platform.extensionsWithStandIn(),
                    supabase ? "public, anon, authenticated, service_role" : "public");
            queries.run("rollback");
            statements.addAll(inOrder(definitions));
            return new SchemaDump(
                    Hocon.comment(
                                    "--",
                                    "The schema of " + ConnectionUrl.place(url)
                                            + ", as its catalog had it. No row was copied.")
                            + statements.stream()
                                    .map(statement -> "\n" + statement + (statement.endsWith("\\gexec") ? "\n" : ";\n"))
                                    .collect(Collectors.joining()),
                    supabase);
        } catch (SQLException e) {
            throw new SetupException(
                    "--from: cannot read the catalog of " + endpoint + ": " + SqlErrors.reason(e) + ".", e);
        }
    }

    /** As they come, except that what a statement needs goes before it. */
    private static List<String> inOrder(List<Definition> definitions) {
        Map<String, Definition> creators = new HashMap<>();
        definitions.forEach(definition -> creators.putIfAbsent(definition.object(), definition));
        Set<Definition> started = new HashSet<>();
        List<String> statements = new ArrayList<>();
        definitions.forEach(definition -> add(definition, creators, started, statements));
        return statements;
    }

    private static void add(
            Definition definition, Map<String, Definition> creators, Set<Definition> started, List<String> statements) {
        if (started.add(definition)) {
            definition.needs().stream()
                    .sorted()
                    .map(creators::get)
                    .filter(Objects::nonNull)
                    .forEach(needed -> add(needed, creators, started, statements));
            statements.add(definition.sql());
        }
    }

    private static String text(String name) {
        return Resources.text(SchemaDump.class, name + ".sql");
    }
}
