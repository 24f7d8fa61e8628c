package org.permbench.policy;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.PlanFinding;
import org.permbench.script.SqlPhrase;

/** Finds policies that read, in a circle, the tables of one another. */
public final class PolicyCycle {
    /** A policy, and a table with policies that it reads as the caller. */
    private record Read(RowPolicy policy, String through, StoredTable table) {
        String text() {
            return "policy " + policy.name() + " on " + policy.table() + " reads " + table.name()
                    + (through.isEmpty() ? "" : " through " + through);
        }
    }

    private final PolicyCatalog catalog;

    private PolicyCycle(PolicyCatalog catalog) {
        this.catalog = catalog;
    }

    /**
     * The shortest cycle, its policies and the way out.
     *
     * @param message the server's, which may name a table of the cycle
     */
    public static Optional<PlanFinding> find(PolicyCatalog catalog, String message) {
        PolicyCycle search = new PolicyCycle(catalog);
        return catalog.tables()
                .filter(StoredTable::rowSecurity)
                .sorted(Comparator.comparing(table -> !message.contains('"' + table.bareName() + '"')))
                .flatMap(table -> search.from(table).stream())
                .findFirst()
                .map(PolicyCycle::finding);
    }

    private static PlanFinding finding(List<Read> cycle) {
        String start = cycle.get(0).policy().table();
        return new PlanFinding(
                PlanFinding.Code.POLICY_RECURSION,
                start,
                "The policies recurse in the cycle " + start + ", "
                        + cycle.stream().map(read -> read.table().name()).collect(Collectors.joining(", ")) + ": "
                        + cycle.stream().map(Read::text).collect(Collectors.joining(", and "))
                        + ". Move one of these lookups into a security definer function whose owner RLS does not bind."
                        + " That table's policies then no longer apply inside it, so it must check the identity itself.");
    }

    /** Any policy can start a cycle. A subquery meets only those for reading. */
    private Optional<List<Read>> from(StoredTable start) {
        Deque<List<Read>> paths = new ArrayDeque<>();
        start.policies().stream()
                .filter(RowPolicy::applies)
                .sorted(Comparator.comparing(policy -> !policy.covers("select")))
                .flatMap(policy -> reads(policy, policy.conditions(), "", new HashSet<>()))
                .forEach(read -> paths.add(List.of(read)));
        Set<String> seen = new HashSet<>();
        while (!paths.isEmpty()) {
            List<Read> path = paths.pop();
            StoredTable end = path.get(path.size() - 1).table();
            if (end.name().equals(start.name())) {
                return Optional.of(path);
            }
            if (seen.add(end.name())) {
                end.filtering("select").stream()
                        .flatMap(policy -> reads(policy, policy.condition(), "", new HashSet<>()))
                        .forEach(read -> paths.add(
                                Stream.concat(path.stream(), Stream.of(read)).toList()));
            }
        }
        return Optional.empty();
    }

    private Stream<Read> reads(RowPolicy policy, SqlPhrase phrase, String through, Set<String> seen) {
        List<Read> reads = new ArrayList<>();
        for (StoredTable table : catalog.namedIn(phrase)) {
            if (table.rowSecurity()) {
                reads.add(new Read(policy, through, table));
            } else if (table.readsAsCaller() && seen.add(table.name())) {
                reads(policy, SqlPhrase.of(table.definition()), through.isEmpty() ? table.name() : through, seen)
                        .forEach(reads::add);
            }
        }
        for (UserFunction function : catalog.calledIn(phrase)) {
            if (!function.definer() && seen.add(function.signature())) {
                reads(policy, function.source(), through.isEmpty() ? function.name() + "()" : through, seen)
                        .forEach(reads::add);
            }
        }
        return reads.stream();
    }

    /** The server sees a cycle of subqueries by itself. One through a function overflows the stack. */
    public static boolean mayCause(SQLException failure) {
        return "42P17".equals(failure.getSQLState()) || "54001".equals(failure.getSQLState());
    }
}
