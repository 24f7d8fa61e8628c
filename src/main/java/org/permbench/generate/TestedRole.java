package org.permbench.generate;

import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.jdbc.Queries;

/**
 * The role under test.
 *
 * @param memberships the roles whose rights it has, itself included
 * @param bound the tables on which row level security binds it
 * @param created whether the schema lacks it
 * @param granted whether the schema gives it no privileges, so that the suite must
 */
record TestedRole(
        String name,
        List<String> memberships,
        List<String> bound,
        boolean created,
        boolean granted,
        Optional<String> guess) {
    private static final String SUPABASE_ROLE = "authenticated";
    private static final String NEW_ROLE = "app_user";
    private static final Pattern UNLIKELY = Pattern.compile(
            "(?i)anon|guest|public|read_?only|_ro$|admin|service|system|migrat|owner|backup|worker|report|audit|super|monitor");

    private record BoundRole(
            String name, List<String> memberships, List<String> bound, List<String> privileged, long named) {
        /** The tables on which a policy lets it do something. */
        long tables(Catalog catalog) {
            return catalog.seenBy(memberships).tables().stream()
                    .filter(table -> bound.contains(table.name())
                            && privileged.contains(table.name())
                            && !table.policies().isEmpty())
                    .count();
        }
    }

    static TestedRole choose(Queries queries, Catalog catalog, Optional<String> given, boolean supabase)
            throws SQLException {
        List<BoundRole> all = queries.run(
                Resources.text(TestedRole.class, "roles.sql"),
                row -> new BoundRole(
                        row.getString(1),
                        Queries.texts(row, "memberships"),
                        Queries.texts(row, "bound"),
                        Queries.texts(row, "privileged"),
                        row.getLong("named")));
        List<BoundRole> likely = all.stream()
                .filter(role -> role.tables(catalog) > 0 || role.named() > 0)
                .sorted(Comparator.comparing(
                                (BoundRole role) -> supabase && !role.name().equals(SUPABASE_ROLE))
                        .thenComparing(role -> CodeFacts.ofPolicies(
                                        catalog,
                                        catalog.seenBy(role.memberships()).tables())
                                .inputs()
                                .isEmpty())
                        .thenComparing(role -> UNLIKELY.matcher(role.name()).find())
                        .thenComparing(role -> -role.tables(catalog))
                        .thenComparing(role -> -role.named())
                        .thenComparing(role -> role.memberships().size()))
                .toList();
        Optional<String> wanted = given.or(() -> supabase && likely.isEmpty()
                ? Optional.of(SUPABASE_ROLE)
                : likely.stream().map(BoundRole::name).findFirst());
        Optional<BoundRole> found = all.stream()
                .filter(role -> wanted.equals(Optional.of(role.name())))
                .findFirst();
        if (found.isPresent()) {
            BoundRole role = found.get();
            String others = likely.stream()
                    .map(BoundRole::name)
                    .filter(name -> !name.equals(role.name()))
                    .limit(5)
                    .collect(Collectors.joining(", "));
            return new TestedRole(
                    role.name(),
                    role.memberships(),
                    role.bound(),
                    false,
                    role.privileged().stream().allMatch(table -> supabase && table.matches("(storage|realtime)\\..*")),
                    given.isPresent() || supabase || others.isEmpty()
                            ? Optional.empty()
                            : Optional.of("The role under test is " + role.name() + ". Policies also bind " + others
                                    + ". --role decides."));
        }
        List<String> existing = queries.run("select rolname from pg_roles");
        if (given.isPresent() && existing.contains(given.get())) {
            throw new SetupException(
                    "--role " + given.get()
                            + ": no policy binds a superuser or a role with BYPASSRLS. Name the role that your application uses.");
        }
        if (given.isPresent() && !likely.isEmpty()) {
            throw new SetupException("--role: "
                    + Suggestions.unknown(
                            "role",
                            given.get(),
                            likely.stream().map(BoundRole::name).toList()));
        }
        String name = given.orElse(existing.contains(NEW_ROLE) ? "permbench_" + NEW_ROLE : NEW_ROLE);
        return new TestedRole(
                name,
                List.of(name),
                catalog.tables().stream().map(CatalogTable::name).toList(),
                true,
                true,
                Optional.of("The schema has no role that its policies bind, so the suite creates " + name
                        + ". --role decides."));
    }

    static String grants(List<CatalogTable> tables) {
        return Resources.text(TestedRole.class, "grants.sql")
                + tables.stream()
                        .map(table -> "grant select, insert, update, delete on " + table.name() + " to :\"role\";\n")
                        .collect(Collectors.joining());
    }
}
