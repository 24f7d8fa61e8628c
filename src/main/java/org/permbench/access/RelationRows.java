package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.catalog.TableCommand;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.SurveyedIdentity;
import org.permbench.script.SqlText;

/** Counts and finds the rows of one relation that a session's identity can reach. */
final class RelationRows {
    /** Every row. */
    static final String ALL = "true";

    private static final String REACHED = "permbench reached a row";
    private static final String CHOSEN = "pg_temp.permbench_chosen_rows";

    /**
     * Some rows.
     *
     * @param first the position of one of them, for {@link #at}: the same whatever the plan
     */
    record Counted(SurveyedIdentity.Rows rows, Optional<String> first) {}

    final Route route;
    final Privileges privileges;
    private final SurveySession session;

    RelationRows(SurveySession session, Route route) throws SQLException {
        this.session = session;
        this.route = route;
        this.privileges = session.privileges(route);
    }

    /** Whether this command can be limited to rows that are given by where they are stored. */
    boolean hasPositions(TableCommand command) {
        return route.isTable() && (privileges.readsAll() || command != TableCommand.SELECT);
    }

    /** The condition for the row at a position. */
    String at(String position) {
        if (!route.isTable()) {
            return position(TableCommand.SELECT) + " = " + SqlText.literal(position);
        }
        String[] parts = position.split(" ", 2);
        return "ctid = '" + parts[0] + "' and tableoid = " + parts[1];
    }

    /** Counts the rows that a command reaches, and changes none. Through a view, only a select can be counted. */
    Tried<Counted> count(TableCommand command, String filter, OptionalInt most, Duration limit) throws SQLException {
        if (!privileges.allows(command)) {
            return denied();
        }
        Map<String, String> gaps = Map.of(
                "relation",
                route.name(),
                "key",
                privileges.key(),
                "position",
                position(command),
                "filter",
                filter,
                "limit",
                most.isPresent() ? Integer.toString(most.getAsInt()) : "all");
        return session.attempt(limit, () -> {
            if (command == TableCommand.SELECT) {
                return counted(SurveySql.fill("count-rows", gaps));
            }
            session.queries.run(SurveySql.text("count-start"));
            session.queries.execute(change(command, SurveySql.fill("count-changes", gaps), assignment(Map.of())));
            return counted(SurveySql.text("count-result"));
        });
    }

    /**
     * Whether a command reaches any row. It stops at the first.
     *
     * @param example a row of the relation, from which an update takes a value that fits
     */
    Tried<Boolean> reaches(TableCommand command, String filter, Map<String, String> example, Duration limit)
            throws SQLException {
        if (!privileges.allows(command)) {
            return denied();
        }
        if (command == TableCommand.SELECT) {
            return session.attempt(
                    limit,
                    () -> !session.queries
                            .run("select from " + route.name() + " where " + filter + " limit 1", row -> true)
                            .isEmpty());
        }
        Tried<Boolean> tried = session.attempt(limit, () -> {
            session.queries.execute(SurveySql.fill(
                    "first-change", Map.of("change", change(command, filter, assignment(example)), "marker", REACHED)));
            return false;
        });
        // A check on the new row stops only those who leave its columns as they are, and not who write their own key.
        boolean reached = tried.brokeConstraint()
                || tried.failure()
                        .filter(e -> SqlErrors.reason(e).contains(REACHED))
                        .isPresent()
                || (tried.failedPolicyCheck()
                        && privileges.columns().stream()
                                .anyMatch(column -> column.updatable() && column.inUpdateCheck()));
        return reached ? new Tried<>(Optional.of(true), Optional.empty()) : tried;
    }

    /** One row, as a literal for each column. */
    Optional<Map<String, String>> values(String filter, Duration limit) throws SQLException {
        List<String> names = privileges.names(column -> true);
        String literals =
                names.stream().map(name -> "quote_nullable(" + name + "::text)").collect(Collectors.joining(", "));
        return session.attempt(
                        limit,
                        () -> session.queries.run(
                                "select array[" + literals + "]::text[] as literals from " + route.name() + " where "
                                        + filter + " limit 1",
                                row -> Queries.texts(row, "literals")))
                .value()
                .flatMap(rows -> rows.stream().findFirst())
                .map(values ->
                        IntStream.range(0, names.size()).boxed().collect(Collectors.toMap(names::get, values::get)));
    }

    /**
     * An update or a delete of the rows that meet a filter. A {@code where} clause would bring in the select policies,
     * which a statement without one escapes. So the filter goes into a temporary view of the role's own, if it may have one.
     */
    String change(TableCommand command, String filter, String assignment) throws SQLException {
        String target = route.name();
        String where = filter.equals(ALL) ? "" : " where " + filter;
        if (!where.isEmpty() && privileges.temporaryViews()) {
            session.queries.execute("create or replace view " + CHOSEN + " as select * from " + target + where);
            target = CHOSEN;
            where = "";
        }
        return (command == TableCommand.DELETE ? "delete from " + target : "update " + target + " set " + assignment)
                + where;
    }

    /** Sets one column to its value in a row, or else to null. */
    String assignment(Map<String, String> row) {
        if (!privileges.allows(TableCommand.UPDATE)) {
            return "";
        }
        Column column = privileges.plainestUpdatable();
        return column.name() + " = " + (column.computed() ? "default" : row.getOrDefault(column.name(), "null"));
    }

    private String position(TableCommand command) {
        return !route.isTable()
                ? "row(" + privileges.key() + ")::text"
                : hasPositions(command) ? "format('%s %s', ctid, tableoid)" : "null::text";
    }

    private Counted counted(String sql) throws SQLException {
        return session.queries
                .run(
                        sql,
                        row -> new Counted(
                                new SurveyedIdentity.Rows(row.getLong(1), row.getLong(2)),
                                Optional.ofNullable(row.getString(3))))
                .get(0);
    }

    private static <T> Tried<T> denied() {
        return Tried.failed("permission denied", "42501");
    }
}
