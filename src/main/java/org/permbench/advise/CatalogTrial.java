package org.permbench.advise;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.permbench.input.Resources;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.StoredTable;

/** Rejects, from the catalog, the changes to access that no survey of the tested role can see. */
final class CatalogTrial {
    /** {@code definers} are those that a query can call, each with a digest of its definition. */
    private record State(PolicyCatalog catalog, List<List<String>> definers) {}

    private final State before;
    private final State after;

    CatalogTrial(Snapshot before, Snapshot after, String phase) {
        this.before = read(before, phase);
        this.after = read(after, phase);
    }

    void require() throws Rejection {
        for (StoredTable table :
                before.catalog().tables().filter(StoredTable::rowSecurity).toList()) {
            Optional<StoredTable> changed = after.catalog().table(table.name()).filter(StoredTable::rowSecurity);
            if (changed.isEmpty()) {
                throw new Rejection("It leaves " + table.name() + " without row level security");
            }
            if (!reach(table).equals(reach(changed.get())) || !ofOthers(table).equals(ofOthers(changed.get()))) {
                throw new Rejection("It changes which policies on " + table.name()
                        + " apply to other roles than the tested one, so it may not grant them the same");
            }
        }
        for (List<String> definer : after.definers()) {
            if (!before.definers().contains(definer)) {
                throw new Rejection(
                        "Any query can call " + definer.get(0) + ", which is a new or changed security definer"
                                + " function, and the survey does not look into those. Put it in a schema that the role may not use");
            }
        }
    }

    /** The tables whose policies have changed, or call a function that has. */
    Set<String> changedTables() {
        return before.catalog()
                .tables()
                .filter(table -> table.rowSecurity()
                        && !logic(before.catalog(), table.name()).equals(logic(after.catalog(), table.name())))
                .map(StoredTable::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The tables with a new index. */
    Set<String> indexedTables() {
        return before.catalog()
                .tables()
                .filter(table -> after.catalog()
                        .table(table.name())
                        .filter(changed -> !table.indexes().containsAll(changed.indexes()))
                        .isPresent())
                .map(StoredTable::root)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Of these tables, those that have policies, and then the tables whose policies read one of them. */
    List<String> withDependents(Set<String> tables) {
        return before.catalog()
                .tables()
                .filter(table ->
                        table.rowSecurity() && table.policies().stream().anyMatch(RowPolicy::applies))
                .filter(table -> tables.contains(table.name())
                        || table.policies().stream()
                                .anyMatch(policy -> !Collections.disjoint(
                                        tables, before.catalog().tablesBehind(policy.conditions()))))
                .map(StoredTable::name)
                .sorted(Comparator.comparing(name -> !tables.contains(name)))
                .toList();
    }

    private static List<Object> logic(PolicyCatalog catalog, String table) {
        List<RowPolicy> policies =
                catalog.table(table).map(StoredTable::policies).orElse(List.of());
        return List.of(
                policies,
                catalog.reachedFrom(policies.stream()
                        .flatMap(policy -> catalog.calledIn(policy.conditions()).stream())
                        .toList()));
    }

    /** Permissive policies for the same roles may be merged. */
    private static Set<List<Object>> reach(StoredTable table) {
        return table.policies().stream()
                .map(policy -> List.<Object>of(policy.command(), policy.permissive(), policy.roles()))
                .collect(Collectors.toSet());
    }

    private static List<RowPolicy> ofOthers(StoredTable table) {
        return table.policies().stream().filter(policy -> !policy.applies()).toList();
    }

    private static State read(Snapshot snapshot, String phase) {
        return snapshot.read(
                phase,
                (owner, catalog) -> new State(
                        catalog,
                        owner.query(
                                Resources.text(CatalogTrial.class, "reachable-definers.sql"),
                                row -> List.of(row.getString(1), row.getString(2)),
                                snapshot.role())));
    }
}
