package org.permbench.explain;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.policy.RowScope;
import org.permbench.script.SqlPhrase;

/**
 * One node of {@code EXPLAIN (VERBOSE, FORMAT JSON)}.
 *
 * @param parent null at the top
 */
record PlanNode(JsonNode json, @Nullable PlanNode parent) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> CONDITIONS =
            List.of("Index Cond", "Recheck Cond", "Hash Cond", "Join Filter", "Filter");

    /** The server's text as a tree: an object with the field {@code Plan}. */
    static JsonNode parse(String json) throws SQLException {
        try {
            JsonNode tree = JSON.readTree(json);
            return tree.isArray() ? tree.path(0) : tree;
        } catch (JsonProcessingException e) {
            throw new SQLException("the plan cannot be read", e);
        }
    }

    static PlanNode top(JsonNode explained) {
        return new PlanNode(explained.path("Plan"), null);
    }

    /** Empty if the node has no such field. */
    String text(String field) {
        return json.path(field).asText("");
    }

    SqlPhrase condition(String field) {
        return SqlPhrase.of(text(field));
    }

    /** The schema and the name of the table that it reads or writes; empty if there is none. */
    List<String> relation() {
        return json.has("Relation Name") ? List.of(text("Schema"), text("Relation Name")) : List.of();
    }

    boolean isScan() {
        return !relation().isEmpty() && !json.has("Operation");
    }

    RowScope row() {
        return RowScope.ofAlias(text("Alias"));
    }

    long loops() {
        return json.path("Actual Loops").asLong();
    }

    /** In all its loops. */
    long rowsKept() {
        return Math.round(json.path("Actual Rows").asDouble() * (double) loops());
    }

    /** The rows that reached the node's filter, in all its loops. */
    long rowsExamined() {
        return rowsKept() + json.path("Rows Removed by Filter").asLong() * loops();
    }

    /** The calls in any of this node's own expressions. */
    Stream<SqlPhrase.Call> calls() {
        List<String> texts = new ArrayList<>();
        for (JsonNode field : json) {
            texts.add(field.asText(""));
            field.forEach(element -> texts.add(element.asText("")));
        }
        return texts.stream().filter(text -> text.contains("(")).flatMap(text -> SqlPhrase.of(text).calls().stream());
    }

    /** The subqueries that the node's filter runs. */
    List<PlanNode> filterSubplans() {
        return children().stream()
                .filter(child -> child.text("Parent Relationship").equals("SubPlan"))
                .filter(child -> Pattern.compile(Pattern.quote(child.text("Subplan Name")) + "\\b")
                        .matcher(text("Filter"))
                        .find())
                .toList();
    }

    /** The indexes in which this scan searches, as opposed to one that it only walks along. */
    List<String> searchedIndexes() {
        return Stream.concat(
                        json.has("Index Cond") ? Stream.of(text("Index Name")) : Stream.empty(),
                        children().stream()
                                .filter(child -> child.text("Node Type").matches("Bitmap ?(Index Scan|And|Or)"))
                                .flatMap(child -> child.searchedIndexes().stream()))
                .toList();
    }

    /** This node and those above it, the nearest first. */
    Stream<PlanNode> ancestry() {
        return Stream.concat(Stream.of(this), parent == null ? Stream.empty() : parent.ancestry());
    }

    /** Whether it belongs to a subquery in an expression, as those of policies do. */
    boolean inSubquery() {
        return ancestry()
                .anyMatch(node -> node.json.has("Subplan Name")
                        && !node.text("Subplan Name").startsWith("CTE "));
    }

    /** This node and all below it. */
    List<PlanNode> tree() {
        List<PlanNode> nodes = new ArrayList<>(List.of(this));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).children());
        }
        return nodes;
    }

    /** Such as {@code Index Scan using notes_pkey on notes}. */
    String title() {
        return text("Node Type")
                + (json.has("Index Name") ? " using " + text("Index Name") : "")
                + (json.has("Relation Name") ? " on " + text("Relation Name") : "");
    }

    /** The tree as indented lines, with its rows and conditions. */
    String outline() {
        return title() + " (rows=" + rowsKept() + " loops=" + loops() + ")\n"
                + Stream.concat(CONDITIONS.stream(), Stream.of("Rows Removed by Filter"))
                        .filter(json::has)
                        .map(field -> "  " + field + ": " + text(field) + "\n")
                        .collect(Collectors.joining())
                + children().stream()
                        .map(child -> "  ->  " + child.outline().indent(6).stripLeading())
                        .collect(Collectors.joining());
    }

    private List<PlanNode> children() {
        List<PlanNode> children = new ArrayList<>();
        json.path("Plans").forEach(child -> children.add(new PlanNode(child, this)));
        return children;
    }
}
