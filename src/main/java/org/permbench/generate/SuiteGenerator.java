package org.permbench.generate;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogTable;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;
import org.permbench.synthesize.Callers;
import org.permbench.synthesize.SeedRequest;
import org.permbench.synthesize.SeededTable;
import org.permbench.synthesize.SyntheticSeed;
import org.permbench.synthesize.Trials;
import org.permbench.verdict.Figures;

/** Installs a schema on a server of its own, and works out a suite for it there. */
public final class SuiteGenerator {
    private static final int TABLES_FOR_PROGRESS = 10;

    private final InitRequest request;
    private final SchemaSource source;
    private final Supplier<Session> owner;
    private final Consumer<String> progress;

    /** {@code owner} connects to a database that has the schema, as a superuser. */
    SuiteGenerator(InitRequest request, SchemaSource source, Supplier<Session> owner, Consumer<String> progress) {
        this.request = request;
        this.source = source;
        this.owner = owner;
        this.progress = progress;
    }

    /** Writes no file. */
    public static GeneratedSuite generate(InitRequest request, Consumer<String> progress) {
        SchemaSource source = SchemaSource.of(request);
        progress.accept("Installing the schema" + (source.supabase() ? ", on a stand-in for Supabase" : ""));
        try (ScratchDatabase database = new ScratchDatabase(source, request.settings())) {
            database.install();
            return new SuiteGenerator(request, source, database::connect, progress).generate();
        }
    }

    GeneratedSuite generate() {
        try (Session session = owner.get()) {
            return generate(session.queries());
        } catch (SQLException e) {
            throw new SetupException("Cannot read the catalog: " + SqlErrors.describeInFull(e), e);
        }
    }

    private GeneratedSuite generate(Queries queries) throws SQLException {
        Catalog catalog = Catalog.read(queries);
        TestedRole role = TestedRole.choose(queries, catalog, request.role(), source.supabase());
        SeedRequest wanted = new SeedRequest(
                catalog.seenBy(role.memberships()), role.name(), source.supabase(), request.identities());
        List<CatalogTable> own = wanted.catalog().tables().stream()
                .filter(table -> !wanted.isPlatforms(table))
                .toList();
        List<CatalogTable> secured = own.stream()
                .filter(table -> table.secured() && role.bound().contains(table.name()))
                .toList();
        if (secured.stream().allMatch(table -> table.policies().isEmpty())) {
            throw new SetupException(
                    own.stream().noneMatch(CatalogTable::secured)
                            ? "No table in this schema has row level security, so there is nothing to measure."
                            : "No policy in this schema binds role " + role.name()
                                    + ", so there is nothing to measure. --role names another.");
        }
        Map<String, String> files = new LinkedHashMap<>();
        source.dump().ifPresent(dump -> files.put(SchemaSource.DUMP_FILE, dump));
        if (role.created()) {
            queries.run("create role " + SqlText.identifier(role.name()));
        }
        if (role.granted()) {
            files.put("grants.sql", TestedRole.grants(own));
            run(queries, TestedRole.grants(own), wanted);
        }

        progress.accept("Working out a seed for " + Figures.count(own.size(), "table"));
        SyntheticSeed seed = new SyntheticSeed(wanted, owner);
        Requests requests = new Requests(wanted, seed.callers());
        seed.files().forEach((name, sql) -> files.put("seed/" + name, sql));
        String last = Resources.text(SuiteGenerator.class, "reachable.sql")
                + (requests.rolesAreIdentities() ? strangersRole(secured) : "");
        files.put("seed/" + "9".repeat(seed.files().keySet().iterator().next().indexOf('-')) + "-callers.sql", last);
        run(queries, last + "vacuum analyze;", wanted);

        progress.accept("Trying the workloads of " + Figures.count(secured.size(), "protected table"));
        try (Session session = owner.get()) {
            Trials trials = new Trials(session.queries());
            trials.run("begin; set local statement_timeout = '" + WorkloadTrial.MOST_SECONDS + "s'");
            OpenTables outsiders = new OpenTables(trials, catalog, requests, secured);
            List<TableWorkloads> tables = workloads(trials, requests, seed, outsiders, secured);
            List<String> guesses = Stream.of(
                            source.guesses(), role.guess().stream().toList(), seed.guesses())
                    .flatMap(List::stream)
                    .toList();
            SuiteFolder folder = new SuiteFolder(requests, tables);
            folder.addConfiguration(serverRemark() + source.keys(request.folder()), role, outsiders, guesses);
            files.putAll(folder.files);
            return new GeneratedSuite(
                    files,
                    InitSummary.of(requests, seed, tables, outsiders, guesses),
                    tables.stream().anyMatch(table -> table.failure().isEmpty()));
        }
    }

    private String serverRemark() {
        return new TreeMap<>(request.settings())
                .entrySet().stream()
                        .filter(setting -> !setting.getKey().startsWith("var."))
                        .map(setting ->
                                Hocon.comment("#", "Run it with: --" + setting.getKey() + " " + setting.getValue()))
                        .collect(Collectors.joining());
    }

    private List<TableWorkloads> workloads(
            Trials trials, Requests requests, SyntheticSeed seed, OpenTables outsiders, List<CatalogTable> secured) {
        Set<String> names = new HashSet<>();
        List<TableWorkloads> tables = new ArrayList<>();
        for (SeededTable seeded : seed.tables()) {
            CatalogTable table = seeded.table();
            if (secured.contains(table)) {
                boolean shared = secured.stream()
                                .filter(other -> other.bareName().equalsIgnoreCase(table.bareName()))
                                .count()
                        > 1;
                String plain = ((shared ? table.schema() + "_" : "") + table.bareName())
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", "_");
                String name = plain;
                for (int copy = 2; !names.add(name); copy++) {
                    name = plain + copy;
                }
                tables.add(TableWorkloads.of(
                        trials, requests, seeded, name, Optional.ofNullable(outsiders.broken.get(table.name()))));
                if (tables.size() % TABLES_FOR_PROGRESS == 0) {
                    progress.accept("  " + tables.size() + " of " + secured.size());
                }
            }
        }
        return tables;
    }

    private static String strangersRole(List<CatalogTable> tables) {
        return "\n-- Policies ask only for the role, so the stranger has one that none of them names.\ncreate role "
                + Callers.STRANGER_ROLE + ";\n"
                + tables.stream()
                        .map(table -> "grant select, update, delete on " + table.name() + " to " + Callers.STRANGER_ROLE
                                + ";\n")
                        .collect(Collectors.joining());
    }

    private static void run(Queries queries, String sql, SeedRequest wanted) throws SQLException {
        for (SqlFile.Piece piece : SqlFile.split("init", sql, SyntheticSeed.small(wanted))) {
            if (piece instanceof SqlFile.Generator) {
                queries.run(String.join(";", queries.run(piece.sql())));
            } else {
                queries.run(piece.sql());
            }
        }
    }
}
