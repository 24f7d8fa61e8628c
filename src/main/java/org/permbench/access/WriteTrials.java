package org.permbench.access;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.permbench.catalog.TableCommand;
import org.permbench.client.Session;
import org.permbench.result.SurveyedIdentity;

/** Tries writes of one row each on one relation, as a session's identity. Each is rolled back. */
final class WriteTrials {
    private static final int MOST_CANDIDATES = 3;
    private static final int MOST_COLUMNS = 4;

    private final SurveySession session;
    private final RelationRows rows;
    private final Route route;
    private final Findings findings;
    private final List<SurveyedIdentity.Write> writes = new ArrayList<>();

    WriteTrials(SurveySession session, Route route, Findings findings) throws SQLException {
        this.session = session;
        this.rows = new RelationRows(session, route);
        this.route = route;
        this.findings = findings;
    }

    /** {@code others} are rows that may be someone else's. */
    List<SurveyedIdentity.Write> run(Identity identity, Optional<OwnRow> own, List<OwnRow> others) throws SQLException {
        if (own.isPresent()) {
            note("insert a copy of its own row", insert(own.get()));
            if (own.get().updatable()) {
                note(
                        "update its own row",
                        update(own.get(), rows.assignment(own.get().values()), () -> true));
            }
        }
        Optional<OwnRow> other = anothersRow(own, others, !identity.ofWorkload());
        if (other.isEmpty()) {
            return writes;
        }
        List<Column> columns = rows.privileges.columns();
        List<Column> naming = own.map(row -> row.ownerColumnsUnlike(other.get(), columns))
                .orElseGet(() -> other.get().ownerColumns(columns));
        List<String> chosen = naming.stream()
                .filter(column -> column.insertable() && !column.setByTrigger())
                .map(Column::name)
                .toList();
        if (note("insert a copy of another's row", insert(other.get())) && !chosen.isEmpty()) {
            findings.insertsForAnother(route, chosen);
        }
        if (own.isPresent() && own.get().updatable()) {
            for (Column column : naming.stream()
                    .filter(each -> each.updatable() && !each.computed())
                    .limit(MOST_COLUMNS)
                    .toList()) {
                move(own.get(), column, other.get());
            }
        }
        return writes;
    }

    /** A row that the identity cannot read, or cannot update although both it and the row's owner can update theirs. */
    private Optional<OwnRow> anothersRow(Optional<OwnRow> own, List<OwnRow> others, boolean outsider)
            throws SQLException {
        List<Column> columns = rows.privileges.columns();
        List<OwnRow> candidates = others.stream()
                .filter(other -> own.isEmpty()
                        || !own.get().ownerColumnsUnlike(other, columns).isEmpty())
                .limit(MOST_CANDIDATES)
                .toList();
        for (OwnRow other : candidates) {
            boolean byUpdate = route.isTable()
                    && other.updatable()
                    && own.filter(OwnRow::updatable).isPresent();
            Tried<RelationRows.Counted> reached = rows.count(
                    byUpdate ? TableCommand.UPDATE : TableCommand.SELECT,
                    rows.at(other.position()),
                    OptionalInt.of(1),
                    ReachCounter.LIMIT);
            if (isNone(reached) || (own.isEmpty() && reached.refusal() != null) || (outsider && other.updatable())) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }

    /** The row has been handed over if the update goes through, and the identity then no longer reaches it. */
    private void move(OwnRow own, Column column, OwnRow other) throws SQLException {
        String assignment = column.name() + " = " + other.values().get(column.name());
        String moved = !route.isTable()
                ? column.name() + "::text = " + other.values().get(column.name())
                : rows.privileges.names(each -> each.inKey() && !each.equals(column)).stream()
                                .map(name -> name + " = " + own.values().get(name) + " and ")
                                .collect(Collectors.joining())
                        + "age(xmin) <= 0";
        boolean readable = !isNone(
                rows.count(TableCommand.SELECT, rows.at(own.position()), OptionalInt.of(1), ReachCounter.LIMIT));
        AtomicBoolean lost = new AtomicBoolean();
        note("update " + column.name() + " of its own row to another's", update(own, assignment, () -> {
            lost.set((readable && isNone(rows.count(TableCommand.SELECT, moved, OptionalInt.of(1), ReachCounter.LIMIT)))
                    || (route.isTable()
                            && isNone(
                                    rows.count(TableCommand.UPDATE, moved, OptionalInt.empty(), ReachCounter.LIMIT))));
            return true;
        }));
        if (lost.get()) {
            findings.handsOver(route, column.name());
        }
    }

    private Tried<Boolean> update(OwnRow own, String assignment, Session.Work<Boolean> afterwards) throws SQLException {
        return session.attempt(ReachCounter.LIMIT, () -> {
            boolean changed =
                    session.queries.execute(rows.change(TableCommand.UPDATE, rows.at(own.position()), assignment)) > 0;
            return changed && afterwards.run();
        });
    }

    /** Every column is given, so that no sequence advances. The copy then breaks the primary key, which is no refusal. */
    private Tried<Boolean> insert(OwnRow row) throws SQLException {
        List<String> columns = rows.privileges.names(column -> column.insertable()
                && (route.isTable() || column.updatable() || !rows.privileges.allows(TableCommand.UPDATE)));
        if (columns.isEmpty()) {
            return Tried.failed("permission denied", "42501");
        }
        String sql =
                "insert into " + route.name() + " (" + String.join(", ", columns) + ") overriding system value values ("
                        + columns.stream().map(row.values()::get).collect(Collectors.joining(", ")) + ")";
        return session.attempt(ReachCounter.LIMIT, () -> session.queries.execute(sql) > 0);
    }

    /** Returns whether the write was allowed. */
    private boolean note(String action, Tried<Boolean> tried) {
        boolean allowed = tried.value().orElse(false) || (tried.brokeConstraint() && !rows.privileges.checkOption());
        if (!tried.timedOut()) {
            writes.add(new SurveyedIdentity.Write(route.name(), action, allowed, tried.refusal()));
        }
        return allowed;
    }

    private static boolean isNone(Tried<RelationRows.Counted> tried) {
        return tried.value().filter(counted -> counted.rows().count() == 0).isPresent();
    }
}
