package org.permbench.access;

import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.permbench.catalog.TableCommand;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.AccessFinding;

/** Puts what the survey finds into words, once for each relation and fault. */
final class Findings {
    private final Queries owner;
    private final Map<List<String>, AccessFinding> found = new LinkedHashMap<>();

    Findings(Queries owner) {
        this.owner = owner;
    }

    List<AccessFinding> all() {
        return List.copyOf(found.values());
    }

    boolean has(Route route, TableCommand command) {
        return found.containsKey(List.of(route.name(), command.toString(), "reached"));
    }

    /** {@code who} names the role and the login. */
    void leak(Identity identity, String who, Route route, TableCommand command) throws SQLException {
        Route.Way way = route.closedWay(command).orElseThrow();
        String as =
                switch (identity.kind()) {
                    case STRANGER -> "As a stranger";
                    case NONE_AFTER_USE -> "Without any identity, on a connection that has had one";
                    default -> "Without any identity";
                };
        boolean reads = command == TableCommand.SELECT;
        add(
                true,
                route,
                command,
                "reached",
                as + ", " + who + (reads ? " sees" : " can " + command) + " rows of " + describe(route, way)
                        + ". " + remedy(way, command)
                        + (reads
                                ? " If it has rows for everyone, list it under stranger-may-read."
                                : " If everyone may do that, list it under stranger-may-change."));
    }

    void aggregates(Route route) {
        Route.Way way = route.closedWay(TableCommand.SELECT).orElseThrow();
        add(
                false,
                route,
                TableCommand.SELECT,
                "reached",
                "A stranger sees aggregates of protected rows in " + describe(route, way)
                        + ". If that is meant, list it under stranger-may-read.");
    }

    void unfinished(Route route) {
        add(
                false,
                route,
                TableCommand.SELECT,
                "unfinished",
                "A stranger saw no row of " + route.name() + " in " + ReachCounter.STRANGER_READS.toSeconds()
                        + " s, but it could not be read to its end in that time.");
    }

    void empty(Route route, String phase) {
        add(
                false,
                route,
                TableCommand.SELECT,
                "empty",
                "The protected table " + route.name() + " has no rows in phase " + phase
                        + ", so the access survey proves nothing about it. Seed it.");
    }

    void handsOver(Route route, String column) {
        if (route.closedWay(TableCommand.UPDATE).isPresent()) {
            add(
                    false,
                    route,
                    TableCommand.UPDATE,
                    column,
                    "An identity can hand its row of " + route.name() + " to another, by an update of its column "
                            + column + ". " + checkNewRows(route, "update"));
        }
    }

    void insertsForAnother(Route route, List<String> columns) {
        if (route.closedWay(TableCommand.INSERT).isPresent()) {
            add(
                    false,
                    route,
                    TableCommand.INSERT,
                    "",
                    "An identity can insert a row into " + route.name() + " in another's name, with that one's "
                            + String.join(", ", columns) + ". " + checkNewRows(route, "insert")
                            + " If everyone may do that, list it under stranger-may-change.");
        }
    }

    /** {@code settings} are those that the identities set. */
    void failsAfterUse(Route route, TableCommand command, SQLException error, Collection<String> settings) {
        String example = settings.stream().findFirst().orElse("NAME");
        found.putIfAbsent(
                List.of(route.table().name(), "after use"),
                new AccessFinding(
                        false,
                        route.name(),
                        command.toString(),
                        "With no identity, " + command + " on " + route.name()
                                + " fails on a connection that has had one, and not on a new one: "
                                + SqlErrors.describe(error) + ". After its transaction, "
                                + (settings.isEmpty() ? "a setting" : String.join(" or ", settings))
                                + " is empty, not null. In the policy, write nullif(current_setting('" + example
                                + "', true), '')."));
    }

    private static String checkNewRows(Route route, String command) {
        return route.isTable()
                ? "Give its " + command + " policy a with check that holds the new row to the identity."
                : "Give the view security_invoker, or a check option.";
    }

    private static String describe(Route route, Route.Way way) {
        return route.name()
                + switch (route.kind()) {
                    case PROTECTED_TABLE, POLICY_INPUT -> "";
                    case VIEW, MATERIALIZED_VIEW ->
                        ", a " + route.kind().text() + " over " + way.table().name();
                    case INHERITANCE_CHILD ->
                        ", an inheritance child of " + way.table().name();
                    case PARTITION, PARENT_TABLE ->
                        ", a " + route.kind().text() + " of " + way.table().name();
                };
    }

    private String remedy(Route.Way way, TableCommand command) throws SQLException {
        return switch (way.bypassKind()) {
            case PROTECTED_TABLE, POLICY_INPUT -> {
                List<String> policies = owner.query(
                        SurveySql.text("policy-names"),
                        row -> row.getString(1),
                        way.table().oid(),
                        command.letter());
                yield "Correct its policies for " + command + " (" + String.join(", ", policies)
                        + "), or name a login in the suite if they trust this one.";
            }
            case VIEW ->
                "A view reads with its owner's rights. Revoke the role's privileges on it, or add: alter view "
                        + way.bypass() + " set (security_invoker = true).";
            case MATERIALIZED_VIEW ->
                "No policy applies to a materialized view. Revoke the role's privileges on " + way.bypass()
                        + " and on the views over it.";
            case PARTITION, INHERITANCE_CHILD, PARENT_TABLE ->
                "A query gets only the policies of the table that it names. Revoke the role's privileges on "
                        + way.bypass() + ", or enable row level security on it and give it the same policies.";
        };
    }

    private void add(boolean leak, Route route, TableCommand command, String fault, String message) {
        found.putIfAbsent(
                List.of(route.name(), command.toString(), fault),
                new AccessFinding(leak, route.name(), command.toString(), message));
    }
}
