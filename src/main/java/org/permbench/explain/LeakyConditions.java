package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.policy.Operation;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.StoredTable;
import org.permbench.result.PlanFinding;
import org.permbench.script.SqlPhrase;
import org.permbench.script.SqlText;
import org.postgresql.util.PSQLWarning;

/**
 * Finds indexes that RLS keeps from being used. A condition that is not leakproof could give away a row through an error,
 * so the server tests it only after the policies, and never in an index.
 */
final class LeakyConditions {
    private static final Pattern NODE_PART =
            Pattern.compile("\\\\.|\\{(\\w+)|\\}|:(opno|funcid)\\s+(\\d+)|:(resulttype)\\s+(\\d+)");

    /** A node of a parse tree, while it is read. */
    private static final class Open {
        private final String type;
        private String callee = "";
        private boolean onColumn;

        Open(String type) {
            this.type = type;
            this.onColumn = type.equals("VAR");
        }
    }

    private final OwnerSession session;
    private final PolicyCatalog catalog;

    LeakyConditions(OwnerSession session, PolicyCatalog catalog) {
        this.session = session;

        this.catalog = catalog;
    }

    /** Asks the planner which index it would use without RLS. */
    Optional<PlanFinding> inStatement(TableScan scan, ExplainedStatement statement) {
        return planWithoutRls(statement)
                .map(nodes -> among(scan, nodes, true))
                .orElseGet(() -> inPlan(scan, statement.custom.orElse(statement.run())));
    }

    /** Where there is no plan without RLS, a condition on the key of an unused index must do. */
    Optional<PlanFinding> inPlan(TableScan scan, JsonNode explained) {
        return among(scan, PlanNode.top(explained).tree(), false);
    }

    private Optional<PlanFinding> among(TableScan scan, List<PlanNode> nodes, boolean withoutRls) {
        Set<String> used = scan.nodes().stream()
                .flatMap(node -> node.searchedIndexes().stream())
                .collect(Collectors.toSet());
        for (PlanNode node : nodes) {
            Optional<StoredTable> table = catalog.tablesNamed(node.relation())
                    .filter(own ->
                            node.isScan() && own.root().equals(scan.table().root()))
                    .findFirst();
            List<StoredTable.Index> blocked = table.map(StoredTable::indexes).orElse(List.of()).stream()
                    .filter(index -> !used.contains(index.name()))
                    .filter(index -> !withoutRls || node.searchedIndexes().contains(index.name()))
                    .toList();
            for (StoredTable.Index index : blocked) {
                List<String> leaky = conditions(node, index, withoutRls)
                        .filter(condition -> withoutRls || isTheQuerys(condition, node, scan))
                        .flatMap(condition -> leaky(condition, nodes).stream())
                        .distinct()
                        .toList();
                if (!leaky.isEmpty()) {
                    return Optional.of(finding(scan, index, leaky));
                }
            }
        }
        return Optional.empty();
    }

    /** A policy's own conditions need not be leakproof. */
    private static boolean isTheQuerys(SqlPhrase condition, PlanNode node, TableScan scan) {
        return scan.policies().stream()
                .allMatch(policy -> Collections.disjoint(
                        scan.table().row().columns(policy.condition()),
                        node.row().columns(condition)));
    }

    private static PlanFinding finding(TableScan scan, StoredTable.Index index, List<String> leaky) {
        return new PlanFinding(
                PlanFinding.Code.NOT_LEAKPROOF,
                scan.table().name(),
                "RLS keeps the index " + index.name() + " from being used, because " + String.join(" and ", leaky)
                        + (leaky.size() == 1 ? " is" : " are") + " not leakproof. The scan " + scan.waste()
                        + ". Keep the value in a column that a leakproof operator can compare, such as = on text, or search in a"
                        + " security definer function that applies the policy's condition itself.");
    }

    /** Empty if the owner is bound too. */
    private Optional<List<PlanNode>> planWithoutRls(ExplainedStatement statement) {
        try {
            return Optional.of(session.asOwner(() -> PlanNode.top(PlanNode.parse(session.queries()
                            .run("set local row_security = off; explain (verbose, format json) " + statement.sql)
                            .get(0)))
                    .tree()));
        } catch (SQLException bound) {
            return Optional.empty();
        }
    }

    /** Those on the index's keys. A filter is among them, as the planner derives bounds from such as {@code like}. */
    private static Stream<SqlPhrase> conditions(PlanNode node, StoredTable.Index index, boolean searched) {
        List<String> keys = index.keys().stream().map(LeakyConditions::skeleton).toList();
        return Stream.of("Index Cond", "Recheck Cond", "Filter")
                .flatMap(field -> node.condition(field).operands("and").stream())
                .flatMap(part -> part.operands("or").stream())
                .filter(part -> Operation.of(part)
                                .filter(found -> keys.contains(
                                                skeleton(found.left().text()))
                                        || keys.contains(skeleton(found.right().text())))
                                .isPresent()
                        || (searched && node.row().columns(part).stream().anyMatch(keys::contains)));
    }

    /** An index's definition and a plan differ in their qualifiers, casts and parentheses. */
    private static String skeleton(String expression) {
        return SqlPhrase.of(expression)
                .uncast()
                .nested()
                .flatMap(part -> part.tokens().stream())
                .map(token -> token.name().isEmpty() ? token.spelling() : token.bareName())
                .collect(Collectors.joining());
    }

    /** The server's own parse tree says which operators and functions a condition means, among all of their names. */
    private List<String> leaky(SqlPhrase condition, List<PlanNode> nodes) {
        String from = nodes.stream()
                .filter(node -> node.isScan() && node.row().isIn(condition))
                .map(node -> node.relation().stream().map(SqlText::identifier).collect(Collectors.joining(".")) + " "
                        + SqlText.identifier(node.text("Alias")))
                .distinct()
                .collect(Collectors.joining(", "));
        Queries queries = session.queries();
        try (Statement sent = queries.connection().createStatement()) {
            sent.setEscapeProcessing(false);
            session.asOwner(() -> sent.execute("set local client_min_messages = log; set local debug_print_parse = on;"
                    + " select from " + from + " where false and (" + withoutSubqueries(condition) + ")"));
            List<String> callees = new ArrayList<>();
            for (SQLWarning notice = sent.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                if (notice instanceof PSQLWarning warning && warning.getServerErrorMessage() != null) {
                    callees.addAll(calledOnColumns(
                            String.valueOf(warning.getServerErrorMessage().getDetail())));
                }
            }
            return queries.query(
                    Resources.text(LeakyConditions.class, "not-leakproof.sql"), row -> row.getString(1), callees);
        } catch (SQLException notPlainSql) {
            return List.of();
        }
    }

    /** A plan refers to the result of a subquery in a form that is no SQL. */
    private static String withoutSubqueries(SqlPhrase condition) {
        return condition.text().replaceAll("\\(InitPlan \\w+\\)\\.col\\d+|\\$\\d+", "null");
    }

    /** Each as {@code opno 96}, {@code funcid 870}, or {@code resulttype 25} for a cast through text. */
    private static List<String> calledOnColumns(String tree) {
        List<String> callees = new ArrayList<>();
        Deque<Open> open = new ArrayDeque<>(List.of(new Open("")));
        for (Matcher part = NODE_PART.matcher(tree); part.find(); ) {
            if (part.group(1) != null) {
                open.push(new Open(part.group(1)));
            } else if (part.group(2) != null) {
                open.getFirst().callee = part.group(2) + " " + part.group(3);
            } else if (part.group(4) != null && open.getFirst().type.equals("COERCEVIAIO")) {
                open.getFirst().callee = part.group(4) + " " + part.group(5);
            } else if (part.group().equals("}") && open.size() > 1) {
                Open closed = open.pop();
                open.getFirst().onColumn |= closed.onColumn;
                if (closed.onColumn && !closed.callee.isEmpty()) {
                    callees.add(closed.callee);
                }
            }
        }
        return callees;
    }
}
