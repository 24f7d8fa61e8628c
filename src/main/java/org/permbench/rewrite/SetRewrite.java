package org.permbench.rewrite;

import java.util.List;
import java.util.Optional;
import org.permbench.policy.Operation;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowScope;
import org.permbench.script.SqlPhrase;

/** Turns a check for each row into a comparison with a set that is computed once, and that an index can serve. */
final class SetRewrite {
    /** How far it follows functions that call functions. */
    private static final int DEEPEST = 4;

    /** The part of the row that a query looks up, and a query for all the values that it would find. */
    private record Lookup(SqlPhrase key, String operator, String values) {}

    private final PolicyCatalog catalog;
    private final FunctionBodies bodies;
    private final PrivateFunctions functions;

    SetRewrite(PolicyCatalog catalog, FunctionBodies bodies, PrivateFunctions functions) {
        this.catalog = catalog;
        this.bodies = bodies;
        this.functions = functions;
    }

    /** Of one term of a policy. */
    Optional<String> term(SqlPhrase term, RowScope row) {
        return term(term, row, 0);
    }

    private Optional<String> term(SqlPhrase term, RowScope row, int depth) {
        if (!row.isIn(term) || depth > DEEPEST) {
            return Optional.empty();
        }
        if (term.get(0).is("exists") && term.size() == 2) {
            return SimpleQuery.of(term.get(1).inner())
                    .flatMap(query -> lookup(query, row, depth))
                    .map(lookup -> inSet(lookup.key().text(), lookup.operator(), lookup.values()));
        }
        return inSubquery(term, row, depth).or(() -> check(term, row, depth)).or(() -> lookedUpValue(term, row, depth));
    }

    private SqlPhrase condition(SqlPhrase condition, RowScope row, int depth) {
        return Truth.eachTerm(condition, term -> term(term, row, depth + 1));
    }

    /** {@code column in (select ...)}, which a policy tests on every row of the table. */
    private Optional<String> inSubquery(SqlPhrase term, RowScope row, int depth) {
        return Operation.of(term)
                .filter(Operation::any)
                .flatMap(operation -> operation.equating(row))
                .filter(equality -> !equality.left().bare().has(","))
                .flatMap(equality -> equality.right()
                        .subquery()
                        .map(query -> inSet(
                                equality.left().text(),
                                equality.operator(),
                                SimpleQuery.of(query)
                                        .filter(simple -> !simple.limited()
                                                && !simple.where().isEmpty())
                                        .map(simple -> simple.selecting(
                                                simple.value().text(),
                                                List.of(condition(simple.where(), simple.row(), depth))))
                                        .orElse(query.text()))));
    }

    /** A call of a function that says yes or no. */
    private Optional<String> check(SqlPhrase term, RowScope row, int depth) {
        return term.call()
                .flatMap(call -> OpenedCall.of(call, row, catalog, bodies, functions))
                .flatMap(call -> call.lifted(condition(call.body(), call.row(), depth)));
    }

    /**
     * A test of a value that a function looks up, such as a member's role. Where the lookup finds nothing, the value is null
     * and the test fails. So the test is made, as it is written, only for the keys that the lookup can find.
     */
    private Optional<String> lookedUpValue(SqlPhrase term, RowScope row, int depth) {
        int size = term.size();
        SqlPhrase value = term.slice(Math.max(0, size - 3), size).text().equalsIgnoreCase("is not null")
                ? term.slice(0, size - 3)
                : Operation.of(term)
                        .filter(operation ->
                                operation.isEquality() || operation.operator().matches("[<>]=?|<>"))
                        .filter(operation -> !row.isIn(operation.right()))
                        .map(Operation::left)
                        .orElse(term);
        if (term.references().stream().filter(row.isColumn()).count() != 1) {
            return Optional.empty();
        }
        return Truth.value(value.uncast())
                .call()
                .flatMap(call -> OpenedCall.of(call, row, catalog, bodies, functions))
                .flatMap(call -> (value.equals(term) ? Truth.plain(call.body()) : call.body())
                        .uncast()
                        .subquery()
                        .flatMap(SimpleQuery::of)
                        .flatMap(query -> lookup(query, call.row(), depth))
                        .filter(lookup ->
                                SqlPhrase.of(call.passed(lookup.key())).bare().size() == 1)
                        .flatMap(lookup -> call.once(SqlPhrase.of("array(" + lookup.values() + ")"))
                                .map(keys -> inSet(
                                        call.passed(lookup.key()),
                                        lookup.operator(),
                                        "select known.key from unnest(" + keys + ") as known (key) where "
                                                + term.replace(token -> Optional.of("known.key")
                                                                .filter(key -> row.isColumn()
                                                                        .test(token)))
                                                        .text()))));
    }

    /** Only if one equality is all that ties the query to the row, and no aggregate gives a row where none is found. */
    private Optional<Lookup> lookup(SimpleQuery query, RowScope row, int depth) {
        List<SqlPhrase> conditions = query.where().operands("and");
        List<SqlPhrase> ties = conditions.stream().filter(row::isIn).toList();
        if (ties.size() != 1
                || query.from().isEmpty()
                || row.isIn(query.from())
                || !query.value().calls().isEmpty()) {
            return Optional.empty();
        }
        List<SqlPhrase> rest = conditions.stream()
                .filter(condition -> !row.isIn(condition))
                .map(condition -> condition(condition, query.row(), depth))
                .toList();
        return Operation.of(ties.get(0))
                .flatMap(operation -> operation.equating(row))
                .filter(equality -> !query.row().isIn(equality.left())
                        && equality.right().subquery().isEmpty())
                .map(equality -> new Lookup(
                        equality.left(),
                        equality.operator(),
                        query.selecting(
                                (equality.any() ? "unnest" : "")
                                        + equality.right().text(),
                                rest)));
    }

    private static String inSet(String key, String operator, String values) {
        return key + " " + operator + " any (array(" + values + "))";
    }
}
