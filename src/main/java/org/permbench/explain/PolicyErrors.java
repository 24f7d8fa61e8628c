package org.permbench.explain;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.jdbc.SqlErrors;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.PolicyCycle;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.StoredTable;
import org.permbench.result.PlanFinding;
import org.permbench.script.SqlPhrase;

/** Gives the cause of the errors that are particular to RLS. */
final class PolicyErrors {
    private static final Pattern TABLE = Pattern.compile("for table \"(.+)\"");

    private final OwnerSession session;
    private final PolicyCatalog catalog;

    PolicyErrors(OwnerSession session, PolicyCatalog catalog) {
        this.session = session;
        this.catalog = catalog;
    }

    /** {@code expected} says that the workload means to be refused, so that only a refusal for another command is news. */
    Optional<PlanFinding> of(String sql, SQLException failure, boolean expected) {
        if (PolicyCycle.mayCause(failure)) {
            return PolicyCycle.find(catalog, SqlErrors.reason(failure));
        }
        Matcher named = TABLE.matcher(SqlErrors.reason(failure));
        if (!SqlErrors.isPolicyRefusal(failure) || !named.find()) {
            return Optional.empty();
        }
        SqlPhrase statement = SqlPhrase.of(sql);
        return Stream.concat(catalog.namedIn(statement).stream(), catalog.tables())
                .filter(table -> table.rowSecurity() && table.bareName().equals(named.group(1)))
                .findFirst()
                .flatMap(table -> refusal(table, sql, statement, expected));
    }

    private Optional<PlanFinding> refusal(StoredTable table, String sql, SqlPhrase statement, boolean expected) {
        Optional<SqlPhrase> write = statement
                .nested()
                .filter(part -> part.has("insert", "update", "merge")
                        && catalog.namedIn(part).contains(table))
                .findFirst();
        boolean inserts = write.filter(part -> part.has("insert")).isPresent();
        boolean upserts = inserts && write.orElseThrow().has("conflict");
        String own = write.isEmpty() ? "write" : inserts ? "insert" : "update";
        List<List<String>> others = upserts
                ? List.of(List.of("select"), List.of("update"), List.of("select", "update"))
                : List.of(List.of("select"));
        for (List<String> commands : others) {
            if (passesWithout(table, commands, sql)) {
                String why = upserts
                        ? "on conflict holds an insert to them too"
                        : inserts
                                ? "returning holds a new row to them too, before its after triggers have run"
                                : "a write that reads columns, in where or returning, must leave a row that can be read";
                return Optional.of(finding(
                        table,
                        "The " + own + " on " + table.name() + " passes its own policies, and is refused by those for "
                                + String.join(" and ", commands) + " (" + policies(table, commands) + "): " + why
                                + ". Let them allow the row"
                                + (inserts
                                        ? ", or leave out " + (upserts ? "on conflict." : "returning.")
                                        : ", or make the change in a security definer function.")));
            }
        }
        List<String> commands = write.isEmpty() ? List.of("insert", "update") : List.of(own);
        return expected
                ? Optional.empty()
                : Optional.of(finding(
                        table,
                        "The " + own + " on " + table.name() + " is refused by "
                                + (session.ownDatabase() ? "" : "the policies for select, if it reads the row, or by ")
                                + "the check on new rows (" + policies(table, commands)
                                + "). Write a row that the identity may have, or change the policy."));
    }

    /** Tries the statement with one command's policies out of the way. That locks the table, so never in a database in use. */
    private boolean passesWithout(StoredTable table, List<String> commands, String sql) {
        try {
            return session.ownDatabase()
                    && session.asOwner(() -> {
                        for (String command : commands) {
                            session.queries()
                                    .run("create policy permbench_" + command + " on " + table.name() + " for "
                                            + command + " using (true)");
                        }
                        for (RowPolicy policy : table.policies()) {
                            if (!policy.permissive() && commands.contains(policy.command())) {
                                session.queries().run("drop policy " + policy.name() + " on " + table.name());
                            }
                        }
                        session.resumeRole();
                        session.queries().run(sql);
                        return true;
                    });
        } catch (SQLException e) {
            // A constraint is tested after the policies.
            return String.valueOf(e.getSQLState()).startsWith("23");
        }
    }

    private static String policies(StoredTable table, List<String> commands) {
        List<RowPolicy> policies = table.policies().stream()
                .filter(policy -> commands.stream().anyMatch(policy::covers))
                .toList();
        return policies.isEmpty() ? "the role has none" : RowPolicy.listed(policies);
    }

    private static PlanFinding finding(StoredTable table, String message) {
        return new PlanFinding(PlanFinding.Code.WRITE_REFUSED, table.name(), message);
    }
}
