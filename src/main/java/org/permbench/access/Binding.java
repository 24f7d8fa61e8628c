package org.permbench.access;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;

/** Reads from the catalog whether policies bind a role. */
record Binding(Queries queries) {
    private static final int MOST_NAMED = 5;

    private record Security(String name, boolean table, boolean enabled, boolean exemptAsOwner, String owner) {}

    private record Use(String name, boolean named, boolean enabled, boolean active) {}

    List<ProtectedTable> require(String role, List<String> tables, List<String> open) throws SQLException {
        if (tables.isEmpty()) {
            return List.of();
        }
        String exemption = exemption(role);
        if (!exemption.isEmpty()) {
            throw unbound(role, String.join(", ", tables), exemption + ". Test the role that your application uses.");
        }

        List<ProtectedTable> bound = new ArrayList<>();
        for (String table : tables) {
            Security security = security(role, table);
            requireBound(role, security);
            bound.add(new ProtectedTable(security.name(), open.contains(security.name())));
        }
        return bound;
    }

    Optional<String> notice(String scriptText) throws SQLException {
        String role = queries.run("select current_user").get(0);
        List<String> words = Arrays.stream(scriptText.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_$]+", -1))
                .distinct()
                .toList();
        List<Use> uses = queries.query(
                Resources.text(Binding.class, "tables-in-use.sql"),
                row -> new Use(row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)),
                words);
        // A script that names no table may reach any through views and functions.
        List<Use> relevant = uses.stream().anyMatch(Use::named)
                ? uses.stream().filter(Use::named).toList()
                : uses;
        String exemption = exemption(role);
        List<String> causes = new ArrayList<>();
        if (!exemption.isEmpty()) {
            causes.add(exemption);
        } else if (relevant.isEmpty()) {
            causes.add("no table in this database has it enabled");
        } else {
            names(relevant, use -> !use.enabled()).ifPresent(names -> causes.add("it is not enabled on " + names));
            names(relevant, use -> use.enabled() && !use.active())
                    .ifPresent(names -> causes.add("the role has the owner's rights on " + names));
        }
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of("RLS does not apply to role " + role + ": " + String.join(", and ", causes) + ".");
    }

    private static Optional<String> names(List<Use> uses, Predicate<Use> which) {
        List<String> names = uses.stream().filter(which).map(Use::name).toList();
        int more = names.size() - MOST_NAMED;
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        more > 0
                                ? String.join(", ", names.subList(0, MOST_NAMED)) + " and " + more + " more"
                                : String.join(", ", names));
    }

    /** Why no policy binds the role, or nothing. */
    private String exemption(String role) throws SQLException {
        List<String> found = queries.query(
                "select rolsuper, rolbypassrls from pg_catalog.pg_roles where rolname = ?",
                row -> row.getBoolean(1)
                        ? "the role is a superuser"
                        : row.getBoolean(2) ? "the role has BYPASSRLS" : "",
                role);
        if (found.isEmpty()) {
            throw new SetupException("The role under test, " + role
                    + ", does not exist. Create it in the suite's set-up, or set create-role = true.");
        }
        return found.get(0);
    }

    private Security security(String role, String table) throws SQLException {
        List<Security> found = queries.query(
                Resources.text(Binding.class, "table-security.sql"),
                row -> new Security(
                        row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4), row.getString(5)),
                role,
                table);
        if (found.isEmpty()) {
            throw new SetupException("The protected table " + table
                    + " does not exist. Write it as in SQL: with its schema, and in double quotes if it has capitals.");
        }
        return found.get(0);
    }

    private static void requireBound(String role, Security security) {
        String name = security.name();
        if (!security.table()) {
            throw unbound(role, name, "it is not a table. List the tables behind it under protected.");
        }
        if (!security.enabled()) {
            throw unbound(
                    role,
                    name,
                    "it is not enabled. To see what the policies cost, use rls-cost. To enable it, add: alter table "
                            + name + " enable row level security");
        }
        if (security.exemptAsOwner()) {
            String cause = security.owner().equals(role)
                    ? "the role owns the table"
                    : "the role is a member of its owner, " + security.owner();
            throw unbound(
                    role,
                    name,
                    cause + ". Test another role, or add: alter table " + name + " force row level security");
        }
    }

    private static SetupException unbound(String role, String table, String cause) {
        return new SetupException("RLS does not bind role " + role + " on " + table + ": " + cause);
    }
}
