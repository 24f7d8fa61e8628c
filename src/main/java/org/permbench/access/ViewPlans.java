package org.permbench.access;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedRelation;
import org.permbench.script.SqlText;

/** Reads from the plans of views what they show of the protected tables. */
final class ViewPlans {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern SUMMARISES = Pattern.compile(
            "\\b(count|sum|avg|min|max|every|bool_and|bool_or|stddev\\w*|var\\w+|corr|percentile_\\w+|mode)\\(");
    private static final Pattern COLLECTS = Pattern.compile("(agg\\w*|xmlagg)\\(", Pattern.CASE_INSENSITIVE);

    private final SurveySession owner;
    private final List<Route> routes;

    ViewPlans(SurveySession owner, List<Route> routes) {
        this.owner = owner;
        this.routes = routes;
    }

    /**
     * False if the rows that a session sees in a view owe nothing to a protected row, as where the view filters by the
     * identity and joins the rest to a public table.
     */
    boolean readsProtectedRows(SurveySession session, Route view) throws SQLException {
        String query = "select " + session.privileges(view).key() + " from " + view.name() + " limit " + Sample.ROWS;
        Optional<JsonNode> plan = session.attempt(ReachCounter.LIMIT, () -> {
                    session.queries.run("set local enable_nestloop = off");
                    return plan(session, "analyze, timing off", query);
                })
                .value();
        // Rows are given for each loop, and rounded, so a scan that is repeated may have found one.
        return plan.isEmpty()
                || nodes(plan.get())
                        .anyMatch(node -> scanned(node).isPresent()
                                && (node.path("Actual Rows").asDouble() > 0
                                        || node.path("Actual Loops").asLong() > 1));
    }

    /** Whether protected rows enter a view only through counts, sums and the like, over groups that are not single rows. */
    boolean givesOnlyAggregates(Route view) throws SQLException {
        Optional<JsonNode> plan = owner.attempt(ReachCounter.LIMIT, () -> {
                    // An index would turn min and max into plain scans.
                    owner.queries.run("set local enable_indexscan = off; set local enable_indexonlyscan = off");
                    return plan(
                            owner,
                            "costs off",
                            owner.queries
                                    .run("select pg_get_viewdef(" + view.oid() + "::oid)")
                                    .get(0));
                })
                .value();
        return plan.isPresent() && isSummarised(plan.get(), List.of());
    }

    private boolean isSummarised(JsonNode node, List<JsonNode> aggregatesAbove) throws SQLException {
        Optional<Route> scanned = scanned(node);
        if (scanned.isPresent()
                && !hides(aggregatesAbove, node, scanned.get())
                && (scanned.get().isTable() || !givesOnlyAggregates(scanned.get()))) {
            return false;
        }
        List<JsonNode> aggregates = new ArrayList<>(aggregatesAbove);
        String output = node.path("Output").toString();
        if (node.path("Node Type").asText().equals("Aggregate")
                && SUMMARISES.matcher(output).find()
                && !COLLECTS.matcher(output).find()) {
            aggregates.add(node);
        }
        for (JsonNode child : node.path("Plans")) {
            if (!isSummarised(child, aggregates)) {
                return false;
            }
        }
        return true;
    }

    /** An aggregate that groups by a table's key passes each of its rows on. */
    private boolean hides(List<JsonNode> aggregates, JsonNode scan, Route table) throws SQLException {
        Privileges columns = owner.privileges(table);
        String alias = scan.path("Alias").asText();
        for (JsonNode aggregate : aggregates) {
            Set<String> grouped = new HashSet<>();
            // The scans of partitions have their parent's alias and a number.
            aggregate
                    .path("Group Key")
                    .forEach(key -> Stream.of(alias, alias.replaceFirst("_\\d+$", ""))
                            .forEach(name -> grouped.add(
                                    key.asText().replace(name + ".", "").replace(SqlText.identifier(name) + ".", ""))));
            List<String> key = columns.names(Column::inKey);
            if (columns.names(Column::unique).stream().noneMatch(grouped::contains)
                    && (key.isEmpty() || !grouped.containsAll(key))) {
                return true;
            }
        }
        return false;
    }

    private Optional<Route> scanned(JsonNode node) {
        String name =
                node.path("Schema").asText() + "." + node.path("Relation Name").asText();
        return routes.stream()
                .filter(route -> route.kind() != SurveyedRelation.Kind.PARENT_TABLE
                        && route.closedWay(TableCommand.SELECT).isPresent()
                        && route.name().replace("\"", "").equals(name.replace("\"", "")))
                .findFirst();
    }

    private static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(
                Stream.of(node),
                StreamSupport.stream(node.path("Plans").spliterator(), false).flatMap(ViewPlans::nodes));
    }

    private static JsonNode plan(SurveySession session, String options, String query) throws SQLException {
        session.queries.run("set local max_parallel_workers_per_gather = 0");
        try {
            return JSON.readTree(session.queries
                            .run("explain (" + options + ", verbose, format json) " + query)
                            .get(0))
                    .path(0)
                    .path("Plan");
        } catch (JsonProcessingException e) {
            throw new SQLException("the plan is not JSON", "XX000", e);
        }
    }
}
