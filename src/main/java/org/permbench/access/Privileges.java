package org.permbench.access;

import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.permbench.catalog.TableCommand;
import org.permbench.jdbc.Queries;

/**
 * What one role is granted on one relation, before any policy.
 *
 * @param readsAll whether it may read the system columns too, and so ask for a row by its position
 * @param temporaryViews whether it may create them
 * @param checkOption whether the relation is a view that checks new rows, which it does after the constraints
 */
record Privileges(
        List<Column> columns, boolean readsAll, boolean deletes, boolean temporaryViews, boolean checkOption) {
    /** Of the connection's current role. */
    static Privileges read(Queries queries, Route route) throws SQLException {
        List<Column> columns = queries.query(
                SurveySql.text("columns"),
                Column::read,
                route.oid(),
                route.table().oid());
        return queries.query(
                        SurveySql.text("table-privileges"),
                        row -> new Privileges(
                                columns, row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)),
                        route.oid())
                .get(0);
    }

    boolean allows(TableCommand command) {
        return switch (command) {
            case SELECT -> readsAll || columns.stream().anyMatch(Column::readable);
            case UPDATE -> columns.stream().anyMatch(Column::updatable);
            case INSERT -> columns.stream().anyMatch(Column::insertable);
            case DELETE -> deletes;
        };
    }

    /** The columns that a command which is allowed does not extend to. */
    List<String> withheld(TableCommand command) {
        return !allows(command) || command == TableCommand.DELETE
                ? List.of()
                : names(column -> command == TableCommand.SELECT ? !column.readable() : !column.updatable());
    }

    /** What tells one row from another, as a list for SQL: the primary key if it can be read, or else all that can. */
    String key() {
        List<String> key = names(Column::inKey);
        return String.join(
                ", ", !key.isEmpty() && names(Column::readable).containsAll(key) ? key : names(Column::readable));
    }

    /** The column that an update is least likely to be refused for. There must be one that can be updated. */
    Column plainestUpdatable() {
        return columns.stream()
                .filter(Column::updatable)
                .min(Comparator.comparing(Column::computed)
                        .thenComparing(Column::inPolicy)
                        .thenComparing(column -> column.inKey() || column.unique()))
                .orElseThrow();
    }

    List<String> names(Predicate<Column> which) {
        return columns.stream().filter(which).map(Column::name).toList();
    }
}
