package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedRelation;

/**
 * The rows of a relation that every identity is asked about, however large the relation is. Of a view, they are the
 * first that each identity gets.
 *
 * @param all the condition for every protected row of the relation
 * @param filter the condition for the sample's rows
 * @param multiple about how many times the sample the table is
 * @param example one row, as a literal for each column; empty if the owner sees none
 * @param recorded what the result file says of the relation
 */
record Sample(
        Route route,
        String all,
        String filter,
        long multiple,
        boolean empty,
        Map<String, String> example,
        SurveyedRelation recorded) {
    static final int ROWS = 1000;

    /** A table of at most this many pages is its own sample, also if its owner cannot count its rows. */
    private static final int FEW_PAGES = 20;

    private static final int PAGES_DRAWN = 200;

    /** The data of a larger table is compared by its sample alone. */
    private static final int MOST_PAGES_READ = 4096;

    private static final Duration LIMIT = Duration.ofSeconds(5);

    private static final int USUAL_ROWS_IN_PAGE = 50;

    private record Size(long pages, boolean visible, long rows) {}

    /** Draws the sample as the owner, in an open transaction. */
    static Sample draw(SurveySession owner, Route route, boolean wholeTables) throws SQLException {
        RelationRows rows = new RelationRows(owner, route);
        List<String> columns = rows.privileges.names(column -> true);
        String all = route.kind() != SurveyedRelation.Kind.PARENT_TABLE
                ? RelationRows.ALL
                : "tableoid in ("
                        + String.join(
                                ", ",
                                owner.queries.query(
                                        SurveySql.text("tables-below"),
                                        row -> row.getString(1),
                                        route.ways().stream()
                                                .map(way -> way.table().oid())
                                                .toList()))
                        + ")";
        if (!route.isTable()) {
            return new Sample(
                    route,
                    all,
                    all,
                    1,
                    false,
                    rows.values(all, Duration.ofMillis(200)).orElse(Map.of()),
                    new SurveyedRelation(route.name(), route.kind(), columns, null, null));
        }
        Size size = owner.queries
                .query(
                        SurveySql.text("table-size"),
                        row -> new Size(
                                row.getLong(1),
                                row.getBoolean(2),
                                row.getLong(3) > 0 ? row.getLong(3) : row.getLong(1) * USUAL_ROWS_IN_PAGE),
                        route.oid())
                .get(0);
        long seen = rows.count(TableCommand.SELECT, all, OptionalInt.of(ROWS + 1), LIMIT)
                .value()
                .map(counted -> counted.rows().count())
                .orElse(ROWS + 1L);
        boolean small = size.visible() ? seen <= ROWS : size.pages() <= FEW_PAGES;
        String positions = small ? "" : positions(owner, route, size);
        String filter = small ? all : "ctid = any ('{" + positions + "}'::tid[]) and " + all;
        SurveyedRelation.Contents sample = size.visible() ? contents(owner, rows, filter, positions) : null;
        SurveyedRelation.Contents whole = small
                ? sample
                : size.visible() && wholeTables && size.pages() <= MOST_PAGES_READ
                        ? contents(owner, rows, all, "")
                        : null;
        return new Sample(
                route,
                all,
                filter,
                1 + size.rows() / ROWS,
                size.visible() ? seen == 0 : size.pages() == 0,
                rows.values(filter, LIMIT).orElse(Map.of()),
                new SurveyedRelation(route.name(), route.kind(), columns, sample, whole));
    }

    /** Whether the sample of a table is all of it. */
    boolean isWhole() {
        return route.isTable() && filter.equals(all);
    }

    /** An owner whom policies bind cannot draw rows, and so takes whatever is at the start of the table. */
    private static String positions(SurveySession owner, Route route, Size size) throws SQLException {
        String draw = SurveySql.fill(
                "sample-positions",
                Map.of(
                        "relation",
                        route.name(),
                        "percent",
                        Double.toString(Math.min(100, 100.0 * PAGES_DRAWN / Math.max(1, size.pages()))),
                        "limit",
                        Integer.toString(ROWS)));
        Tried<List<String>> drawn =
                owner.attempt(size.visible() ? LIMIT : Duration.ZERO, () -> owner.queries.run(draw));
        return drawn.value()
                .map(rows -> rows.get(0))
                .orElseGet(() -> IntStream.range(0, ROWS)
                        .mapToObj(i -> "\"(" + i % FEW_PAGES + "," + (1 + i / FEW_PAGES) + ")\"")
                        .collect(Collectors.joining(",")));
    }

    private static SurveyedRelation.@Nullable Contents contents(
            SurveySession owner, RelationRows rows, String filter, String positions) throws SQLException {
        Optional<RelationRows.Counted> counted = rows.count(TableCommand.SELECT, filter, OptionalInt.empty(), LIMIT)
                .value();
        Tried<Map<String, String>> shapes = owner.attempt(LIMIT, () -> {
            Map<String, String> found = new HashMap<>();
            for (String column : rows.privileges.names(each -> each.inPolicy() && !each.unique())) {
                found.put(
                        column,
                        owner.queries
                                .run(SurveySql.fill(
                                        "column-shape",
                                        Map.of("relation", rows.route.name(), "filter", filter, "column", column)))
                                .get(0));
            }
            return found;
        });
        return counted.isEmpty() || shapes.value().isEmpty()
                ? null
                : new SurveyedRelation.Contents(
                        counted.get().rows().count(),
                        Long.toHexString(counted.get().rows().digest()),
                        positions.isEmpty() ? "" : Integer.toHexString(positions.hashCode()),
                        shapes.value().get());
    }

    /** A few rows of a table that differ in whose they are, as its owner sees them. */
    List<OwnRow> someRows(SurveySession owner) throws SQLException {
        RelationRows rows = new RelationRows(owner, route);
        List<String> naming = rows.privileges.names(Column::namesOwner);
        List<OwnRow> found = new ArrayList<>();
        if (naming.isEmpty()) {
            return found;
        }
        String sql = SurveySql.fill(
                "some-rows", Map.of("relation", route.name(), "filter", filter, "columns", String.join(", ", naming)));
        for (String position :
                owner.attempt(LIMIT, () -> owner.queries.run(sql)).value().orElse(List.of())) {
            rows.values(rows.at(position), LIMIT).ifPresent(values -> found.add(new OwnRow(position, false, values)));
        }
        return found;
    }
}
