package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One node of {@code EXPLAIN (ANALYZE, VERBOSE, FORMAT JSON)}. */
record PlanNode(JsonNode json) {
    private static final String NAME = "(?:[a-z_][a-z0-9_]*+|(?:\"[^\"]*+\")++)";

    /** Strings are matched too, so that nothing inside one is taken for a call. */
    private static final Pattern CALL = Pattern.compile("'[^']*+'|(" + NAME + "(?:\\." + NAME + ")?+)(\\()?");

    /** The names of the functions that a deparsed expression calls, as it spells them. */
    static Set<String> callsIn(String expression) {
        Set<String> names = new TreeSet<>();
        Matcher matcher = CALL.matcher(expression);
        while (matcher.find()) {
            if (matcher.group(2) != null) {
                names.add(matcher.group(1));
            }
        }
        return names;
    }

    /** Empty if the node has no such field. */
    String text(String field) {
        return json.path(field).asText("");
    }

    long loops() {
        return json.path("Actual Loops").asLong();
    }

    /** The rows that reached the node's filter, in all its loops. */
    long rowsExamined() {
        double perLoop = json.path("Actual Rows").asDouble()
                + json.path("Rows Removed by Filter").asDouble();
        return Math.round(perLoop * (double) loops());
    }

    /** The functions in any of this node's own expressions. */
    Set<String> calls() {
        Set<String> names = new TreeSet<>();
        for (JsonNode field : json) {
            names.addAll(callsIn(field.asText("")));
            field.forEach(element -> names.addAll(callsIn(element.asText(""))));
        }
        return names;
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

    /** This node and all below it. */
    List<PlanNode> tree() {
        List<PlanNode> nodes = new ArrayList<>(List.of(this));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).children());
        }
        return nodes;
    }

    private List<PlanNode> children() {
        List<PlanNode> children = new ArrayList<>();
        json.path("Plans").forEach(child -> children.add(new PlanNode(child)));
        return children;
    }
}
