package org.permbench.access;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.catalog.TableCommand;
import org.permbench.client.Transcript;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlToken;
import org.permbench.suite.Access;
import org.permbench.suite.Workload;

/**
 * Proves, before anything is timed, that RLS is what will be measured. A failed proof is a {@link SetupException}.
 * Connections must be in autocommit and, but for {@link #notice}, outside a transaction.
 */
public final class RlsGuard {
    /** Something that the caller runs on the connection that it gave. */
    @FunctionalInterface
    public interface Action {
        void run() throws SQLException;
    }

    private static final int FEW_TABLES = 3;

    private final String role;
    private final String writtenRole;
    private final List<ProtectedTable> tables;
    private final Routes routes;
    private final IdentitySettings identitySettings;
    private boolean watchedAll;

    private RlsGuard(Queries owner, String role, Access access) throws SQLException {
        this.role = role;
        this.writtenRole = access.role().orElse(role);
        this.routes = new Routes(owner, access);
        List<String> open = routes.all().stream()
                .filter(route -> route.closedWay(TableCommand.SELECT).isEmpty())
                .map(Route::name)
                .toList();
        this.tables = new Binding(owner).require(role, access.protectedTables(), open);
        this.identitySettings = new IdentitySettings(owner);
    }

    /** Proves from the catalog that policies bind the role on each table. The names are read as SQL reads them. */
    public static RlsGuard requireBinding(Connection owner, String role, Access access) {
        try {
            return new RlsGuard(new Queries(owner), role, access);
        } catch (SQLException e) {
            throw failed("that RLS binds role " + role, e);
        }
    }

    /**
     * Follows a workload statement by statement, and refuses it if it sets an identity and then touches a protected table as a role that RLS does not bind.
     *
     * @param client logged in as the load is, under the simple protocol
     * @param transcripts ways through the workload's script
     */
    public RoleTrace requireTimedUnderRls(
            Connection client, Workload workload, List<Transcript> transcripts, Optional<Transcript> stranger) {
        RoleTrace trace;
        String source = workload.source().name();
        try {
            List<String> named = IdentityLeak.settingsNamedIn(workload.source().text());
            trace = new RoleTracer(new Queries(client), routes.tables(), identitySettings.among(named, stranger), named)
                    .trace(transcripts);
        } catch (SQLException e) {
            throw failed("under which role " + source + " runs", e);
        }
        if (trace.lingering().isPresent()) {
            throw IdentityLeak.keeps(source, trace.lingering().get());
        }
        if (trace.unboundTouch().isPresent() && !workload.withoutRls()) {
            RoleTrace.Touch touch = trace.unboundTouch().get();
            throw SetupException.at(
                    source,
                    touch.line(),
                    "workload " + workload.name() + " sets an identity, and then touches " + touch.table() + " as role "
                            + touch.role()
                            + ", which RLS does not bind there. Before that, and inside the same begin and commit, add: set local role "
                            + writtenRole + ". To time it without RLS, give the workload without-rls = true.");
        }
        return trace;
    }

    /** Refuses a name under {@code stranger-may-read} or {@code stranger-may-change} that leads to no protected row. */
    public void requireKnownExemptions() {
        if (!routes.unknownExemptions().isEmpty()) {
            String name = routes.unknownExemptions().get(0);
            throw new SetupException("stranger-may-read or stranger-may-change: "
                    + Suggestions.unknown(
                            "protected table, or view or partition of one",
                            name,
                            routes.all().stream().map(Route::name).toList()));
        }
    }

    /**
     * Proves that a transaction leaves its connection as it found it: the same role, the same values of the custom
     * settings that the script names, and no further protected row in sight.
     *
     * @param client a connection on which no workload has run
     * @param source names the script in messages
     */
    public void requireNoLingeringIdentity(Connection client, String source, String scriptText, Action transaction) {
        try {
            new IdentityLeak(new Queries(client), role, tablesToWatch(scriptText), source)
                    .refuse(scriptText, transaction);
        } catch (SQLException e) {
            throw failed("that no identity outlives the transaction of " + source, e);
        }
    }

    /**
     * For a run without a suite: says so if RLS does not apply to the role in force, on the tables that the script
     * names or at all. Call it where the script's main statement would run.
     */
    public static Optional<String> notice(Connection client, String scriptText) {
        try {
            return new Binding(new Queries(client)).notice(scriptText);
        } catch (SQLException e) {
            return Optional.of("Whether RLS applies could not be checked: " + SqlErrors.reason(e));
        }
    }

    /** With many tables, all are searched for the first script, and after that only those that a script names. */
    private List<ProtectedTable> tablesToWatch(String scriptText) {
        Set<String> words = SqlToken.of(scriptText).stream()
                .filter(SqlToken::isName)
                .map(SqlToken::text)
                .collect(Collectors.toSet());
        List<ProtectedTable> named = tables.stream()
                .filter(table -> words.contains(SqlToken.of(table.name()).stream()
                        .reduce((first, last) -> last)
                        .orElseThrow()
                        .text()))
                .toList();
        boolean all = !watchedAll || named.isEmpty() || tables.size() <= FEW_TABLES;
        watchedAll = true;
        return all ? tables : named;
    }

    /** Whether a failure is one of the ways in which a table refuses someone, and not a fault of its policies. */
    public static boolean isRefusal(String sqlState) {
        return ReachJudge.REFUSED.matcher(sqlState).matches();
    }

    private static SetupException failed(String claim, SQLException cause) {
        return new SetupException("Could not prove " + claim + ": " + SqlErrors.reason(cause), cause);
    }
}
