package org.permbench.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.policy.Operation;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RowScope;
import org.permbench.policy.UserFunction;
import org.permbench.script.SqlPhrase;

/**
 * A call of a user's function, with its body in view. What the body does without the row moves into private functions,
 * which run once. What it does with the row stays in the policy.
 *
 * @param arguments one for each parameter
 * @param row the parameters whose arguments depend on the row
 */
record OpenedCall(
        UserFunction function,
        SqlPhrase body,
        List<SqlPhrase> arguments,
        RowScope row,
        FunctionBodies bodies,
        PrivateFunctions functions) {

    static Optional<OpenedCall> of(
            SqlPhrase.Call call,
            RowScope callersRow,
            PolicyCatalog catalog,
            FunctionBodies bodies,
            PrivateFunctions functions) {
        List<UserFunction> targets = catalog.targets(call);
        if (targets.size() != 1) {
            return Optional.empty();
        }
        UserFunction function = targets.get(0);
        List<SqlPhrase> arguments = arguments(function, call.arguments());
        RowScope row = new RowScope(token -> FunctionBodies.place(token)
                .filter(place -> callersRow.isIn(arguments.get(place)))
                .isPresent());
        return arguments.stream().anyMatch(SqlPhrase::isEmpty)
                ? Optional.empty()
                : bodies.value(function).map(body -> new OpenedCall(function, body, arguments, row, bodies, functions));
    }

    /** A condition over the parameters as one over the arguments, if all that it does with the row is to compare it. */
    Optional<String> lifted(SqlPhrase condition) {
        List<SqlPhrase> stuck = new ArrayList<>();
        SqlPhrase lifted = Truth.eachTerm(condition, term -> {
            Optional<String> text = liftedTerm(term);
            if (text.isEmpty()) {
                stuck.add(term);
            }
            return text;
        });
        Stream<SqlPhrase> present = arguments.stream()
                .filter(argument -> function.strict())
                .map(argument -> SqlPhrase.of("(" + argument.text() + ") is distinct from null"));
        return stuck.isEmpty()
                ? Optional.of(Truth.joined(
                        "and", Stream.concat(Stream.of(lifted), present).toList()))
                : Optional.empty();
    }

    /** A subquery that gives, once, a value which does not depend on the row. */
    Optional<String> once(SqlPhrase value) {
        List<Integer> used = value.references().stream()
                .flatMap(token -> FunctionBodies.place(token).stream())
                .distinct()
                .sorted()
                .toList();
        SqlPhrase renumbered =
                value.replace(token -> FunctionBodies.place(token).map(place -> "$" + (used.indexOf(place) + 1)));
        List<String> types = used.stream()
                .map(place -> function.parameters().get(place).type())
                .toList();
        return bodies.type(value, function, functions.requiredBy(value.text()))
                .map(type -> "(select " + functions.define(function, types, type, renumbered.text())
                        + used.stream()
                                .map(place -> arguments.get(place).text())
                                .collect(Collectors.joining(", ", "(", "))"))
                        // Without a cast, any takes a subquery for a set of rows.
                        + (type.endsWith("[]") ? "::" + type : ""));
    }

    /** An expression over the parameters as one over the arguments. */
    String passed(SqlPhrase expression) {
        return expression
                .replace(token -> FunctionBodies.place(token)
                        .map(arguments::get)
                        .map(argument -> argument.size() == 1 ? argument.text() : "(" + argument.text() + ")"))
                .text();
    }

    private Optional<String> liftedTerm(SqlPhrase term) {
        if (isPlain(term)) {
            return Optional.of(passed(term));
        }
        if (!row.isIn(term)) {
            return once(term);
        }
        return Operation.of(term)
                .flatMap(operation -> operation.equating(row))
                .filter(equality -> isPlain(equality.left()))
                .flatMap(equality -> once(equality.right().bare())
                        .map(value -> passed(equality.left()) + " " + equality.operator()
                                + (equality.any() ? " any (" + value + ")" : " " + value)));
    }

    /** Whether it is of nothing but parameters and constants, and so means the same under any rights. */
    private static boolean isPlain(SqlPhrase phrase) {
        Set<String> words =
                Set.of("is", "not", "null", "true", "false", "and", "or", "any", "array", "coalesce", "varying");
        return Stream.concat(
                        phrase.references().stream(), phrase.calls().stream().map(SqlPhrase.Call::function))
                .allMatch(token -> token.name().isEmpty() || words.contains(token.bareName()));
    }

    private static List<SqlPhrase> arguments(UserFunction function, List<SqlPhrase> given) {
        List<SqlPhrase> arguments = new ArrayList<>();
        for (UserFunction.Parameter parameter : function.parameters()) {
            arguments.add(given.stream()
                    .filter(argument -> argument.get(1).is("=>")
                            && argument.get(0).bareName().equals(parameter.name()))
                    .map(argument -> argument.from(2))
                    .findFirst()
                    .or(() -> given.stream()
                            .skip(arguments.size())
                            .findFirst()
                            .filter(argument -> !argument.get(1).is("=>")))
                    .map(argument -> argument.get(0).is("variadic") ? argument.from(1) : argument)
                    .orElseGet(() -> SqlPhrase.of(parameter.fallback())));
        }
        return arguments;
    }
}
