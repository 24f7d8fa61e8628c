package org.permbench.rewrite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.jdbc.Queries;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowPolicy;
import org.permbench.policy.StoredTable;
import org.permbench.policy.UserFunction;
import org.permbench.result.PlanFinding;
import org.permbench.result.PlanFinding.Code;
import org.permbench.script.SqlPhrase;

/** Makes the candidates for one workload's findings, the most promising first. */
public final class Candidates {
    private static final Set<Code> OF_POLICIES = EnumSet.of(
            Code.PER_ROW_CALL,
            Code.PER_ROW_SUBQUERY,
            Code.OR_SUBQUERY,
            Code.NO_INDEX,
            Code.ROWS_DISCARDED,
            Code.NOT_LEAKPROOF);

    private final PolicyCatalog catalog;
    private final PrivateFunctions functions;
    private final SetRewrite sets;
    private final Set<String> written;

    /**
     * @param owner in an open transaction, which is left as it was
     * @param written the tables that the workload writes, whose policies for updates and deletes it therefore times
     */
    public Candidates(Queries owner, PolicyCatalog catalog, PrivateFunctions functions, Set<String> written) {
        this.catalog = catalog;
        this.functions = functions;
        this.sets = new SetRewrite(catalog, new FunctionBodies(owner), functions);
        this.written = written;
    }

    public List<Candidate> of(List<PlanFinding> findings) {
        List<StoredTable> tables = findings.stream()
                .filter(finding -> OF_POLICIES.contains(finding.code()))
                .flatMap(finding -> catalog.table(finding.object()).stream())
                .distinct()
                .toList();
        return Stream.of(
                        tables.stream().flatMap(this::asSets),
                        findings.stream()
                                .filter(finding -> finding.code() == Code.VOLATILE_FUNCTION)
                                .flatMap(finding -> catalog.functionsNamed(
                                        SqlPhrase.of(finding.object()).get(0).name()))
                                .filter(UserFunction::isVolatile)
                                .map(this::stable),
                        tables.stream().flatMap(table -> once(table).stream()),
                        indexes(findings).stream(),
                        tables.stream().flatMap(table -> split(table).stream()))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /** Each index on its own, and then all together, as an {@code or} needs one for each side. */
    public static List<Candidate> indexes(List<PlanFinding> findings) {
        List<String> all = findings.stream()
                .flatMap(finding -> finding.indexes().stream())
                .distinct()
                .toList();
        return Stream.concat(all.stream().map(List::of), Stream.of(all).filter(some -> some.size() > 1))
                .map(Candidate::indexes)
                .toList();
    }

    /** First with the other calls made once too, which saves a trial unless it is those that do harm. */
    private Stream<Candidate> asSets(StoredTable table) {
        String title = "Compare the rows of " + table.name() + " with a set that is computed once";
        BiFunction<RowPolicy, SqlPhrase, SqlPhrase> asSet = (policy, condition) -> Truth.eachTerm(
                condition, term -> isRepeatable(policy, term) ? sets.term(term, table.row()) : Optional.empty());
        return alter(table, title, asSet).stream()
                .flatMap(alone -> Stream.concat(
                        alter(
                                table,
                                title + ", and make the other calls once",
                                (policy, condition) -> once(table, policy, asSet.apply(policy, condition)))
                                .filter(both -> !skeleton(both.statements().toString())
                                        .equals(skeleton(alone.statements().toString())))
                                .stream(),
                        Stream.of(alone)));
    }

    private Optional<Candidate> once(StoredTable table) {
        return alter(
                table,
                "Make the calls in the policies of " + table.name() + " once for a statement",
                (policy, condition) -> once(table, policy, condition));
    }

    private SqlPhrase once(StoredTable table, RowPolicy policy, SqlPhrase condition) {
        return SqlPhrase.of(new OnceRewrite(catalog, table.row(), part -> isRepeatable(policy, part)).of(condition));
    }

    private Optional<Candidate> split(StoredTable table) {
        boolean several =
                table.filtering("select").stream().filter(RowPolicy::permissive).count() > 1;
        return alter(
                table,
                "Let an index serve each side of the or in the policies of " + table.name(),
                (policy, condition) -> new OrRewrite(table)
                        .of(condition, several && policy.permissive(), part -> isRepeatable(policy, part)));
    }

    private Optional<Candidate> alter(
            StoredTable table, String title, BiFunction<RowPolicy, SqlPhrase, SqlPhrase> rewrite) {
        List<String> alterations = new ArrayList<>();
        for (RowPolicy policy : table.policies()) {
            if (!policy.using().isEmpty()
                    && (policy.covers("select") || (policy.applies() && written.contains(table.root())))) {
                String rewritten =
                        rewrite.apply(policy, policy.condition()).bare().text();
                if (!skeleton(rewritten).equals(skeleton(policy.using()))) {
                    alterations.add(
                            "alter policy " + policy.name() + " on " + table.name() + "\nusing (" + rewritten + ")");
                }
            }
        }
        List<String> definitions = functions.requiredBy(String.join("\n", alterations));
        return alterations.isEmpty()
                ? Optional.empty()
                : Optional.of(new Candidate(
                        title,
                        Stream.concat(definitions.stream(), alterations.stream())
                                .toList(),
                        Set.of(table.root()),
                        Set.of(),
                        definitions.isEmpty()
                                ? ""
                                : "Each new function repeats a part of the one that it is named after, so change both together."
                                        + " Grant nobody usage on their schema: policies do not need it."));
    }

    private static String skeleton(String sql) {
        return sql.replaceAll("[\\s()]", "").toLowerCase(Locale.ROOT);
    }

    private Candidate stable(UserFunction function) {
        SqlPhrase call = SqlPhrase.of(function.name() + "()");
        List<RowPolicy> callers = catalog.tables()
                .flatMap(table -> table.policies().stream())
                .filter(policy -> catalog.reachedFrom(catalog.calledIn(policy.conditions()))
                        .contains(function))
                .toList();
        Optional<String> hazard = catalog.sideEffect(call)
                .map(effect -> "It " + effect + ".")
                .or(
                        () -> callers.stream()
                                .filter(policy -> !isRepeatable(policy, call))
                                .findFirst()
                                .map(
                                        policy -> "Under policy " + policy.name() + " on " + policy.table()
                                                + " it reads rows that the statement may be writing, and would no longer see those writes."));
        return new Candidate(
                "Mark " + function.name() + "() stable",
                List.of("alter function " + function.signature() + " stable"),
                callers.stream().map(RowPolicy::table).collect(Collectors.toCollection(TreeSet::new)),
                Set.of(),
                "A stable function does not see what the statement that calls it has changed.",
                hazard);
    }

    /**
     * Whether a part of a policy gives the same for as long as a statement runs. A volatile function that only reads does
     * not if the statement writes what it reads: the policy's own table, or one that a trigger writes before the check.
     */
    private boolean isRepeatable(RowPolicy policy, SqlPhrase part) {
        if (catalog.sideEffect(part).isPresent()) {
            return false;
        }
        Set<String> read = catalog.reachedFrom(catalog.calledIn(part)).stream()
                .filter(UserFunction::isVolatile)
                .flatMap(function -> catalog.tablesBehind(function.source()).stream())
                .collect(Collectors.toSet());
        StoredTable table = catalog.table(policy.table()).orElseThrow();
        return (policy.command().equals("select") || !read.contains(table.root()))
                && table.triggers().stream()
                        .filter(StoredTable.Trigger::before)
                        .map(trigger -> SqlPhrase.of(trigger.function() + "()"))
                        .filter(trigger -> catalog.sideEffect(trigger).isPresent())
                        .allMatch(trigger -> Collections.disjoint(catalog.tablesBehind(trigger), read));
    }
}
