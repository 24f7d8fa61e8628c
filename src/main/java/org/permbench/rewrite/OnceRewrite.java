package org.permbench.rewrite;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.permbench.policy.Operation;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RepeatedCalls;
import org.permbench.policy.RowScope;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;

/** Wraps what does not depend on the row in {@code (select ...)}, so that it is computed once for a statement. */
record OnceRewrite(PolicyCatalog catalog, RowScope row, Predicate<SqlPhrase> repeatable) {
    String of(SqlPhrase expression) {
        if (isConstant(expression)) {
            return "(select " + expression.bare().text() + ")";
        }
        if (expression.isQuery()) {
            int where = expression.find("where") + 1;
            int end = where
                    + expression
                            .from(where)
                            .find("group", "order", "limit", "union", "intersect", "except", "offset", "for");
            return where > expression.size()
                    ? expression.text()
                    : (expression.slice(0, where).text() + " " + of(expression.slice(where, end)) + " "
                                    + expression.from(end).text())
                            .strip();
        }
        for (String separator : List.of(",", "OR", "AND")) {
            if (expression.has(separator)) {
                return expression.split(separator).stream()
                        .map(this::of)
                        .collect(Collectors.joining(separator.equals(",") ? ", " : " " + separator + " "));
            }
        }
        return Operation.of(expression)
                .filter(operation -> expression.size() > 1 && !expression.has("in"))
                .map(operation -> of(operation.left()) + " " + operation.operator() + " "
                        + (operation.any() ? "ANY " + array(operation.right()) : of(operation.right())))
                .orElseGet(() -> eachToken(expression));
    }

    /** Bare in {@code any (...)}, a subquery would be taken for a set of rows. */
    private String array(SqlPhrase array) {
        return isConstant(array)
                ? array.call().stream()
                        .map(catalog::targets)
                        .filter(targets -> targets.size() == 1)
                        .map(targets -> "(" + of(array) + "::" + targets.get(0).result() + ")")
                        .findFirst()
                        .orElse("(coalesce(" + of(array) + "))")
                : eachToken(array);
    }

    private String eachToken(SqlPhrase phrase) {
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < phrase.size()) {
            PhraseToken token = phrase.get(at);
            SqlPhrase pair = phrase.slice(at, at + 2);
            boolean wraps = pair.call()
                            .filter(call -> RepeatedCalls.isCostly(call, catalog))
                            .isPresent()
                    && isConstant(pair);
            text.append(token.spaced() && at > 0 ? " " : "");
            if (wraps) {
                text.append(of(pair));
            } else if (token.inner().isEmpty() || phrase.get(at - 1).is("all")) {
                text.append(token.text());
            } else {
                text.append(token.isParentheses() ? "(" + of(token.inner()) + ")" : "[" + of(token.inner()) + "]");
            }
            at += wraps ? 2 : 1;
        }
        return text.toString();
    }

    private boolean isConstant(SqlPhrase phrase) {
        return !phrase.isQuery()
                && !phrase.bare().has(",", "=>", "variadic", "from")
                && phrase.references().stream()
                        .noneMatch(token ->
                                token.name().size() > 1 || row.isColumn().test(token))
                && !RepeatedCalls.in(phrase, row, catalog).isEmpty()
                && repeatable.test(phrase);
    }
}
