package org.permbench.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;

/**
 * What a simple PL/pgSQL function returns, as one SQL expression. It follows assignments, {@code select into},
 * {@code perform}, {@code if} and {@code return}, and gives up at anything else.
 */
final class PlpgsqlValue {
    /** Each {@code if} can double the expression. */
    private static final int MOST_STATEMENTS = 40;

    private static final int LONGEST = 20_000;

    private final Map<String, String> casts = new HashMap<>();

    /** Each {@code if ... then}, {@code elsif ... then}, {@code else} and {@code end if} is a statement of its own. */
    private final List<SqlPhrase> statements = new ArrayList<>();

    private PlpgsqlValue() {}

    static Optional<String> of(SqlPhrase source) {
        PlpgsqlValue function = new PlpgsqlValue();
        int begin = source.find("begin");
        if ((begin > 0 && !source.get(0).is("declare")) || source.has("exception")) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>(Map.of("found", "false"));
        for (SqlPhrase declaration : source.slice(1, begin).split(";")) {
            int assigns = declaration.find(":=", "=", "default");
            SqlPhrase type = declaration.slice(declaration.get(1).is("constant") ? 2 : 1, assigns);
            if (type.has("alias", "cursor", "not", "record", "rowtype")) {
                return Optional.empty();
            }
            function.casts.put(declaration.get(0).bareName(), type.has("%") ? "" : "::" + type.text());
            variables = function.assigned(
                    variables,
                    declaration.get(0),
                    assigns < declaration.size() ? filled(declaration.from(assigns + 1), variables) : "null");
        }
        source.from(begin + 1).split(";").forEach(function::add);
        return function.statements.size() > MOST_STATEMENTS ? Optional.empty() : function.from(0, variables);
    }

    private void add(SqlPhrase piece) {
        int head = piece.get(0).is("else")
                ? 1
                : piece.slice(0, 1).has("if", "elsif", "elseif") ? piece.find("then") + 1 : piece.size();
        if (!piece.isEmpty()) {
            statements.add(piece.slice(0, head));
            add(piece.from(head));
        }
    }

    private Optional<String> from(int index, Map<String, String> variables) {
        if (index >= statements.size() || variables.values().stream().anyMatch(value -> value.length() > LONGEST)) {
            return Optional.empty();
        }
        SqlPhrase statement = statements.get(index);
        PhraseToken first = statement.get(0);
        if (first.is("return")) {
            return Optional.of(filled(statement.from(1), variables));
        }
        if (first.is("if")) {
            return branch(index, variables);
        }
        if (statement.slice(0, 1).has("elsif", "elseif", "else")) {
            return from(nextBranch(index), variables); // The branch before it has come to its end.
        }
        if (first.is("end") && statement.get(1).is("if")) {
            return from(index + 1, variables);
        }
        if (statement.slice(1, 2).has(":=", "=") && casts.containsKey(first.bareName())) {
            return from(index + 1, assigned(variables, first, filled(statement.from(2), variables)));
        }
        return query(statement, variables).flatMap(after -> from(index + 1, after));
    }

    private Optional<String> branch(int index, Map<String, String> variables) {
        if (index >= statements.size() || !statements.get(index).slice(0, 1).has("if", "elsif", "elseif")) {
            return from(index + 1, variables);
        }
        SqlPhrase head = statements.get(index);
        return from(index + 1, variables)
                .flatMap(then -> branch(nextBranch(index), variables)
                        .map(otherwise -> "case when " + filled(head.slice(1, head.size() - 1), variables) + " then "
                                + then + " else " + otherwise + " end")
                        .filter(value -> value.length() <= LONGEST));
    }

    /** The {@code elsif}, {@code else} or {@code end if} that follows a branch. */
    private int nextBranch(int index) {
        int depth = 0;
        int at = index + 1;
        for (; at < statements.size(); at++) {
            SqlPhrase first = statements.get(at).slice(0, 1);
            if (depth == 0 && first.has("elsif", "elseif", "else", "end")) {
                break;
            }
            depth += first.has("if") ? 1 : first.has("end") ? -1 : 0;
        }
        return at;
    }

    private Optional<Map<String, String>> query(SqlPhrase statement, Map<String, String> variables) {
        int into = statement.find("into");
        PhraseToken target = statement.get(into + 1);
        boolean selects = statement.get(0).is("select")
                && !target.name().isEmpty()
                && casts.containsKey(target.bareName())
                && !statement.get(into + 2).is(",");
        if (!selects && !statement.get(0).is("perform")) {
            return Optional.empty();
        }
        String query = "select " + filled(statement.slice(1, into), variables) + " "
                + filled(statement.from(into + 2), variables);
        Map<String, String> after = new HashMap<>(variables);
        after.put("found", "(exists (" + query + "))");
        return Optional.of(
                selects ? assigned(after, target, query + (statement.has("limit") ? "" : " limit 1")) : after);
    }

    private Map<String, String> assigned(Map<String, String> variables, PhraseToken variable, String value) {
        Map<String, String> after = new HashMap<>(variables);
        after.put(variable.bareName(), "((" + value + ")" + casts.getOrDefault(variable.bareName(), "") + ")");
        return after;
    }

    private static String filled(SqlPhrase expression, Map<String, String> variables) {
        return expression
                .replace(token -> token.name().size() == 1
                        ? Optional.ofNullable(variables.get(token.bareName()))
                        : Optional.empty())
                .text();
    }
}
