package org.permbench.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.permbench.catalog.TableCommand;
import org.permbench.jdbc.Queries;
import org.permbench.result.SurveyedRelation;
import org.permbench.suite.Access;

/** Finds in the catalog every relation through which the protected tables' rows can be reached. */
final class Routes {
    private record Neighbour(Route.Named relation, SurveyedRelation.Kind kind, boolean invoker) {}

    private final Queries owner;
    private final List<Route.Named> tables = new ArrayList<>();
    private final Map<Long, Set<TableCommand>> open = new HashMap<>();
    private final Map<String, Long> exempted = new LinkedHashMap<>();
    private final Map<Long, Route> routes = new LinkedHashMap<>();

    Routes(Queries owner, Access access) throws SQLException {
        this.owner = owner;
        for (String name : access.protectedTables()) {
            named(name).filter(table -> !tables.contains(table)).ifPresent(tables::add);
        }
        for (String name : access.strangerMayRead()) {
            exempt(name, List.of(TableCommand.SELECT));
        }
        for (Map.Entry<String, Set<Access.Change>> entry :
                access.strangerMayChange().entrySet()) {
            exempt(
                    entry.getKey(),
                    entry.getValue().stream()
                            .map(change -> TableCommand.valueOf(change.name()))
                            .toList());
        }
        for (Route.Named table : tables) {
            routes.put(
                    table.oid(),
                    new Route(table.oid(), table.name(), SurveyedRelation.Kind.PROTECTED_TABLE, new ArrayList<>()));
        }
        for (Route.Named table : tables) {
            visit(
                    table,
                    SurveyedRelation.Kind.PROTECTED_TABLE,
                    new Route.Way(table, table.name(), SurveyedRelation.Kind.PROTECTED_TABLE, Set.of()));
        }
    }

    List<Route.Named> tables() {
        return tables;
    }

    /** The protected tables first, and every other relation after one that leads to it. */
    List<Route> all() {
        return List.copyOf(routes.values());
    }

    /** The names under {@code stranger-may-read} and {@code stranger-may-change} that are no route. */
    List<String> unknownExemptions() {
        return exempted.entrySet().stream()
                .filter(entry -> !routes.containsKey(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The other tables that the policies read. */
    List<Route> policyInputs() throws SQLException {
        return owner
                .query(
                        SurveySql.text("policy-inputs"),
                        Routes::named,
                        tables.stream().map(Route.Named::oid).toList())
                .stream()
                .filter(input -> !routes.containsKey(input.oid()))
                .map(input -> new Route(
                        input.oid(),
                        input.name(),
                        SurveyedRelation.Kind.POLICY_INPUT,
                        List.of(new Route.Way(input, null, SurveyedRelation.Kind.POLICY_INPUT, Set.of()))))
                .toList();
    }

    private void exempt(String name, List<TableCommand> commands) throws SQLException {
        long oid = named(name).map(Route.Named::oid).orElse(0L);
        exempted.put(name, oid);
        open.computeIfAbsent(oid, key -> new HashSet<>()).addAll(commands);
    }

    private void visit(Route.Named relation, SurveyedRelation.Kind kind, Route.Way arriving) throws SQLException {
        Set<TableCommand> allowed = new HashSet<>(arriving.open());
        allowed.addAll(open.getOrDefault(relation.oid(), Set.of()));
        Route.Way way = new Route.Way(arriving.table(), arriving.bypass(), arriving.bypassKind(), allowed);
        Route route =
                routes.computeIfAbsent(relation.oid(), oid -> new Route(oid, relation.name(), kind, new ArrayList<>()));
        if (route.ways().contains(way)) {
            return;
        }
        route.ways().add(way);
        for (Neighbour next : owner.query(
                SurveySql.text("routes-from"),
                row -> new Neighbour(
                        named(row), SurveyedRelation.Kind.valueOf(row.getString("kind")), row.getBoolean("invoker")),
                relation.oid())) {
            if (!tables.contains(next.relation()) && leadsTo(route, next)) {
                visit(next.relation(), next.kind(), extend(way, route, next));
            }
        }
    }

    /** A parent's other children hold no protected rows, and a child's parent is where the search came from. */
    private boolean leadsTo(Route route, Neighbour next) {
        boolean upward = route.kind() == SurveyedRelation.Kind.PARENT_TABLE;
        return switch (next.kind()) {
            case PARENT_TABLE -> upward || route.kind() == SurveyedRelation.Kind.PROTECTED_TABLE;
            case PARTITION, INHERITANCE_CHILD -> !upward;
            default -> true;
        };
    }

    /** Only the view that names a table decides whose policies apply. Views above it change nothing. */
    private static Route.Way extend(Route.Way way, Route from, Neighbour next) {
        if (next.kind() == SurveyedRelation.Kind.VIEW && !from.isTable()) {
            return way;
        }
        return new Route.Way(
                way.table(), next.invoker() ? null : next.relation().name(), next.kind(), way.open());
    }

    private Optional<Route.Named> named(String name) throws SQLException {
        return owner.query(SurveySql.text("relation-named"), Routes::named, name).stream()
                .findFirst();
    }

    private static Route.Named named(ResultSet row) throws SQLException {
        return new Route.Named(row.getLong("oid"), row.getString("name"));
    }
}
