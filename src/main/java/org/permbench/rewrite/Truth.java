package org.permbench.rewrite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.permbench.policy.Operation;
import org.permbench.script.SqlPhrase;

/**
 * Simplifies conditions of which only counts whether they are true. That holds for a policy, and for whatever
 * {@code and} and {@code or} join in it. Under a {@code not}, false and null differ, so nothing there is touched.
 */
final class Truth {
    private Truth() {}

    /** The condition with each term that {@code and} and {@code or} join in it rewritten, or as it was if none is. */
    static SqlPhrase eachTerm(SqlPhrase condition, Function<SqlPhrase, Optional<String>> rewrite) {
        SqlPhrase plain = plain(condition);
        for (String connective : List.of("or", "and")) {
            List<SqlPhrase> terms = plain.operands(connective);
            if (terms.size() > 1) {
                List<SqlPhrase> rewritten =
                        terms.stream().map(term -> eachTerm(term, rewrite)).toList();
                return rewritten.equals(terms) ? condition : SqlPhrase.of(joined(connective, rewritten));
            }
        }
        return rewrite.apply(plain).map(SqlPhrase::of).orElse(condition);
    }

    static String joined(String connective, List<SqlPhrase> terms) {
        return terms.stream()
                .map(term -> "(" + term.bare().text() + ")")
                .collect(Collectors.joining(" " + connective + " "));
    }

    /** The value that a subquery without a table gives. */
    static SqlPhrase value(SqlPhrase expression) {
        return expression
                .subquery()
                .flatMap(SimpleQuery::of)
                .filter(query -> query.from().isEmpty() && query.where().isEmpty())
                .map(query -> value(query.value()))
                .orElse(expression.bare());
    }

    /** Without what makes no difference to being true, and with a search for any row as {@code exists}. */
    static SqlPhrase plain(SqlPhrase condition) {
        SqlPhrase term = value(condition);
        return withoutDefault(term)
                .or(() -> branches(term))
                .or(() -> search(term))
                .map(Truth::plain)
                .orElse(term);
    }

    private static Optional<SqlPhrase> withoutDefault(SqlPhrase term) {
        int size = term.size();
        if (size > 2
                && size <= 4
                && term.get(size - 1).is("true")
                && term.slice(size - 2, size - 1).has("is", "=")) {
            return Optional.of(term.slice(0, size - 2));
        }
        return term.call()
                .filter(call -> call.function().is("coalesce"))
                .map(SqlPhrase.Call::arguments)
                .filter(arguments -> arguments.size() == 2 && is(arguments.get(1), "false"))
                .map(arguments -> arguments.get(0));
    }

    /** A {@code case} whose first branch is a constant, or whose rest is false. */
    private static Optional<SqlPhrase> branches(SqlPhrase term) {
        if (!term.get(0).is("case")
                || !term.get(1).is("when")
                || !term.get(term.size() - 1).is("end")) {
            return Optional.empty();
        }
        int then = term.find("then");
        int next = then + 1 + endOfBranch(term.from(then + 1));
        SqlPhrase when = term.slice(2, then);
        SqlPhrase result = term.slice(then + 1, next);
        SqlPhrase rest = term.get(next).is("when")
                ? SqlPhrase.of("case " + term.from(next).text())
                : term.get(next).is("else") ? term.slice(next + 1, term.size() - 1) : SqlPhrase.of("false");
        if (term.slice(1, then).has("case")) {
            return Optional.empty();
        }
        if (is(rest, "false") || is(rest, "null")) {
            return Optional.of(is(result, "true") ? when : SqlPhrase.of(joined("and", List.of(when, result))));
        }
        if (is(result, "true")) {
            return Optional.of(SqlPhrase.of(joined("or", List.of(when, rest))));
        }
        SqlPhrase negated = when.bare().get(0).is("not") ? when.bare().from(1).bare() : SqlPhrase.EMPTY;
        SqlPhrase unless = negated.get(0).is("exists") ? negated : notTrue(when.bare());
        String otherwise = is(rest, "true") ? unless.text() : joined("and", List.of(unless, rest));
        return Optional.of(SqlPhrase.of(
                is(result, "false") || is(result, "null")
                        ? otherwise
                        : "(" + joined("and", List.of(when, result)) + ") or (" + otherwise + ")"));
    }

    private static SqlPhrase notTrue(SqlPhrase condition) {
        return SqlPhrase.of(
                condition.from(1).text().equalsIgnoreCase("is null")
                        ? condition.get(0).text() + " is not null"
                        : "(" + condition.text() + ") is not true");
    }

    private static int endOfBranch(SqlPhrase rest) {
        int depth = 0;
        int at = 0;
        for (; at < rest.size() && (depth > 0 || !rest.slice(at, at + 1).has("when", "else", "end")); at++) {
            depth += rest.get(at).is("case") ? 1 : rest.get(at).is("end") ? -1 : 0;
        }
        return at;
    }

    /** {@code select true from}, and a count that is compared with zero inside or outside its query. */
    private static Optional<SqlPhrase> search(SqlPhrase term) {
        return term.subquery()
                .flatMap(SimpleQuery::of)
                .filter(query -> is(query.value(), "true") || isSomeCount(query.value(), Truth::isCount))
                .or(() -> Operation.of(term)
                        .filter(operation -> isSomeCount(term, counted -> true))
                        .flatMap(operation -> operation.left().uncast().subquery())
                        .flatMap(SimpleQuery::of)
                        .filter(query -> isCount(query.value())))
                .filter(query -> !query.from().isEmpty())
                .map(query -> SqlPhrase.of(
                        "exists (" + query.selecting("1", query.where().operands("and")) + ")"));
    }

    private static boolean isSomeCount(SqlPhrase comparison, Predicate<SqlPhrase> counted) {
        return Operation.of(comparison)
                .filter(operation -> counted.test(operation.left()))
                .map(operation ->
                        operation.operator() + operation.right().uncast().text())
                .filter(Set.of(">0", "<>0", ">=1")::contains)
                .isPresent();
    }

    private static boolean isCount(SqlPhrase value) {
        return Set.of("count(*)", "count(1)").contains(value.bare().text());
    }

    private static boolean is(SqlPhrase phrase, String constant) {
        return phrase.uncast().text().equalsIgnoreCase(constant);
    }
}
