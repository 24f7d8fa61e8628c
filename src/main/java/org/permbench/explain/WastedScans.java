package org.permbench.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.policy.Operation;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RepeatedCalls;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.RowScope;
import org.permbench.policy.StoredTable;
import org.permbench.result.PlanFinding;
import org.permbench.script.SqlPhrase;

/** Says why a scan discards nearly all that it reads, and which index would spare it that. */
final class WastedScans {
    private static final Set<String> CONTAINMENT = Set.of("@>", "&&");

    /** A column that a condition compares, and whether that takes an inverted index. */
    private record Key(StoredTable.Field column, boolean inverted) {}

    private final PolicyCatalog catalog;

    WastedScans(PolicyCatalog catalog) {
        this.catalog = catalog;
    }

    /** Of a scan under policies. {@code explained} says that another finding already accounts for the rows. */
    List<PlanFinding> underPolicies(TableScan scan, boolean explained) {
        List<PlanFinding> findings = new ArrayList<>();
        orSubquery(scan).ifPresent(findings::add);
        StoredTable table = scan.table();
        List<String> filtered = scan.main().row().columns(scan.main().condition("Filter"));
        for (RowPolicy policy : scan.policies()) {
            List<Key> keys = keys(policy.condition(), table, table.row()).stream()
                    .filter(key -> !scan.main().filterSubplans().isEmpty()
                            || filtered.contains(key.column().name()))
                    .toList();
            List<Key> missing = keys.stream()
                    .filter(key -> table.indexesOn(key.column()).isEmpty())
                    .toList();
            if (!missing.isEmpty()) {
                List<String> indexes =
                        missing.stream().map(key -> index(scan, key)).toList();
                findings.add(new PlanFinding(
                        PlanFinding.Code.NO_INDEX,
                        table.name(),
                        scan.subject(List.of(policy)) + " tests " + listed(missing)
                                + ", with which no index starts. The scan " + scan.waste() + ". Add "
                                + statements(indexes) + "."
                                + (missing.stream().anyMatch(Key::inverted)
                                        ? " A gin index serves column @> array[value], and not value = any (column)."
                                        : ""),
                        indexes));
            }
        }
        if (findings.isEmpty() && !explained) {
            findings.add(discarded(scan));
        }
        return findings;
    }

    /** Of a scan in a policy's subquery or inside a function, which {@code place} names. */
    Optional<PlanFinding> lookup(TableScan scan, String place) {
        PlanNode node = scan.main();
        List<Key> keys = node.condition("Filter").operands("and").stream()
                .filter(part -> part.operands("or").size() == 1)
                .flatMap(part -> keys(part, scan.table(), node.row()).stream())
                .filter(key -> !key.inverted())
                .distinct()
                .toList();
        if (keys.isEmpty()
                || keys.stream()
                        .anyMatch(key -> !scan.table().indexesOn(key.column()).isEmpty())) {
            return Optional.empty();
        }
        // The identity comes first, which also serves a lookup of all that the identity has.
        Set<String> byIdentity = node.condition("Filter").operands("and").stream()
                .filter(part -> part.calls().stream().anyMatch(call -> RepeatedCalls.isCostly(call, catalog)))
                .flatMap(part -> node.row().columns(part).stream())
                .collect(Collectors.toSet());
        List<Key> ordered = keys.stream()
                .sorted(Comparator.comparing(
                        key -> !byIdentity.contains(key.column().name())))
                .toList();
        List<String> indexes = List.of(scan.table().name() + " (" + listed(ordered) + ")");
        return Optional.of(new PlanFinding(
                PlanFinding.Code.NO_INDEX,
                scan.table().name(),
                "The lookup in " + place + " " + scan.waste() + ", as no index starts with "
                        + listed(ordered).replace(", ", " or ") + ". Add " + statements(indexes) + ".",
                indexes));
    }

    private Optional<PlanFinding> orSubquery(TableScan scan) {
        boolean forced = scan.main().condition("Filter").operands("and").stream()
                .map(part -> part.operands("or"))
                .anyMatch(arms -> arms.size() > 1
                        && arms.stream().anyMatch(arm -> arm.nested().anyMatch(part -> part.has("SubPlan"))));
        List<RowPolicy> permissive =
                scan.policies().stream().filter(RowPolicy::permissive).toList();
        List<RowPolicy> withOr = scan.policies().stream()
                .filter(policy -> policy.condition()
                        .nested()
                        .anyMatch(part -> part.has("or") && part.nested().anyMatch(SqlPhrase::isQuery)))
                .toList();
        List<RowPolicy> policies = permissive.size() > 1 ? permissive : withOr;
        if (!forced || policies.isEmpty()) {
            return Optional.empty();
        }
        String indexes = policies.stream()
                .flatMap(policy ->
                        keys(policy.condition(), scan.table(), scan.table().row()).stream())
                .flatMap(key -> scan.table().indexesOn(key.column()).stream().limit(1))
                .map(StoredTable.Index::name)
                .distinct()
                .collect(Collectors.joining(" and "));
        return Optional.of(new PlanFinding(
                PlanFinding.Code.OR_SUBQUERY,
                scan.table().name(),
                scan.subject(policies) + (permissive.size() > 1 ? " are joined by an or" : " has an or")
                        + " over a subquery, which keeps " + (indexes.isEmpty() ? "any index" : indexes)
                        + " from being used. The scan " + scan.waste() + ". Write the subquery as"
                        + " column = any (array(select ...)), so that an index can serve each side of the or."));
    }

    private PlanFinding discarded(TableScan scan) {
        StoredTable table = scan.table();
        List<String> filtered = scan.main().row().columns(scan.main().condition("Filter"));
        List<String> order = order(scan);
        List<String> indexes = scan.policies().stream()
                .flatMap(policy -> policy.condition().operands("and").stream())
                .flatMap(part -> Operation.of(part).flatMap(operation -> operation.equating(table.row())).stream())
                .filter(equality -> !equality.any())
                .flatMap(equality ->
                        table.row().column(equality.left()).filter(filtered::contains).flatMap(table::column).stream())
                .filter(column -> !order.isEmpty()
                        && table.indexesOn(column).stream()
                                .noneMatch(index -> index.keys().contains(order.get(0))))
                .map(column -> index(scan, new Key(column, false)))
                .distinct()
                .toList();
        Optional<String> passedOver = scan.policies().stream()
                .flatMap(policy -> keys(policy.condition(), table, table.row()).stream())
                .flatMap(key -> table.indexesOn(key.column()).stream())
                .map(StoredTable.Index::name)
                .filter(name -> scan.main().json().has("Index Name")
                        && scan.main().searchedIndexes().isEmpty())
                .findFirst();
        String remedy;
        if (!indexes.isEmpty()) {
            remedy = "No index has both the policy's column and the order. Add " + statements(indexes) + ".";
        } else if (!scan.main().filterSubplans().isEmpty()) {
            remedy =
                    "No index can serve in (select ...) or exists in a policy. Write column = any (array(select ...)).";
        } else if (passedOver.isPresent()) {
            remedy = "The planner walks along " + scan.main().text("Index Name") + " for the order, and passes over "
                    + passedOver.get() + ". Repeat the policy's condition in the query, with the values themselves.";
        } else {
            remedy = "Give the policy or the query a condition that an index can serve, on each side of any or.";
        }
        return new PlanFinding(
                PlanFinding.Code.ROWS_DISCARDED,
                table.name(),
                "Under " + RowPolicy.listed(scan.policies()) + ", the scan " + scan.waste()
                        + (filtered.isEmpty() ? "" : ", by a filter on " + String.join(", ", filtered)) + ". "
                        + remedy,
                indexes);
    }

    /** The columns that a condition compares with a value or a set, or hands to a function or a subquery. */
    private List<Key> keys(SqlPhrase condition, StoredTable table, RowScope row) {
        List<SqlPhrase> terms = condition.operands(condition.bare().has("or") ? "or" : "and");
        if (terms.size() > 1) {
            // Of conditions that must all hold, one index is enough, and one on a constant tells no users apart.
            List<List<Key>> each = terms.stream()
                    .filter(term -> condition.bare().has("or")
                            || term.nested().anyMatch(SqlPhrase::isQuery)
                            || term.calls().stream().anyMatch(call -> RepeatedCalls.isCostly(call, catalog)))
                    .map(term -> keys(term, table, row))
                    .toList();
            return condition.bare().has("or")
                    ? each.stream().flatMap(List::stream).distinct().toList()
                    : each.stream()
                            .filter(keys -> !keys.isEmpty())
                            .min(Comparator.comparing(keys -> keys.stream()
                                    .anyMatch(
                                            key -> table.indexesOn(key.column()).isEmpty())))
                            .orElse(List.of());
        }
        SqlPhrase term = terms.get(0);
        Optional<Operation> operation = Operation.of(term);
        boolean inverted = operation
                .filter(found -> CONTAINMENT.contains(found.operator()))
                .isPresent();
        Optional<Key> inArray = operation
                .filter(found -> found.any() && found.isEquality() && !row.isIn(found.left()))
                .flatMap(found -> row.column(found.right()))
                .flatMap(table::column)
                .map(column -> new Key(column, true));
        if (inArray.isPresent()) {
            return List.of(inArray.get());
        }
        boolean lookup = operation.isEmpty()
                && !term.has("not", "is")
                && (term.get(0).is("exists") || !catalog.calledIn(term).isEmpty());
        Stream<String> columns = lookup
                ? row.columns(term).stream().limit(1)
                : operation
                        .flatMap(found -> inverted ? Optional.of(found) : found.equating(row))
                        .flatMap(found -> row.column(found.left()))
                        .stream();
        return columns.flatMap(name -> table.column(name).stream())
                .filter(column -> !column.type().equals("boolean"))
                .map(column -> new Key(column, inverted))
                .toList();
    }

    private static String index(TableScan scan, Key key) {
        return scan.table().name() + (key.inverted() ? " using gin (" : " (")
                + Stream.concat(
                                Stream.of(key.column().spelling()),
                                key.inverted() ? Stream.empty() : order(scan).stream())
                        .distinct()
                        .collect(Collectors.joining(", "))
                + ")";
    }

    /** The column by which a page of the rows is ordered, from a sort or from the index that the scan walks along. */
    private static List<String> order(TableScan scan) {
        PlanNode node = scan.main();
        if (node.ancestry().noneMatch(above -> above.text("Node Type").equals("Limit"))) {
            return List.of();
        }
        StoredTable table = scan.table();
        Stream<String> sorted = node.ancestry()
                .map(above -> SqlPhrase.of(above.json().path("Sort Key").path(0).asText("")))
                .filter(key -> key.size() == 1 || key.from(1).text().equals("DESC"))
                .flatMap(key -> table.column(key.get(0).bareName()).stream())
                .map(StoredTable.Field::spelling);
        Stream<String> walked = table.indexes().stream()
                .filter(index -> index.name().equals(node.text("Index Name"))
                        && !node.json().has("Index Cond"))
                .map(index -> index.keys().get(0));
        return Stream.concat(sorted, walked).limit(1).toList();
    }

    private static String listed(List<Key> keys) {
        return keys.stream().map(key -> key.column().spelling()).collect(Collectors.joining(", "));
    }

    private static String statements(List<String> indexes) {
        return (indexes.size() == 1 ? "one: " : "them: ")
                + indexes.stream().map(index -> "create index on " + index).collect(Collectors.joining("; "));
    }
}
