package org.permbench.suite;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.permbench.input.ConfigNode;
import org.permbench.input.Suggestions;
import org.permbench.script.EvaluationException;
import org.permbench.script.Expression;
import org.permbench.script.Value;
import org.permbench.script.Variables;

/** A suite's {@code derived} variables and the conditions that it {@code require}s. */
final class Formulas {
    static final Formulas NONE = new Formulas(Map.of(), List.of());

    private final Map<String, Formula> derived;
    private final List<Condition> conditions;

    private record Formula(ConfigNode place, Expression expression) {
        Formula(ConfigNode place) {
            this(place, parse(place));
        }

        Value evaluate(Map<String, String> values) {
            Variables variables = new Variables(new SplittableRandom(0));
            for (String name : expression.variables()) {
                String value = values.get(name);
                if (value == null) {
                    throw place.error(Suggestions.unknown("variable", name, values.keySet()));
                }
                variables.set(name, new Value.Text(value));
            }
            try {
                return expression.evaluate(variables);
            } catch (EvaluationException e) {
                throw place.error(e.getMessage() + inputs(values));
            }
        }

        String inputs(Map<String, String> values) {
            return expression.variables().stream()
                    .sorted()
                    .map(name -> name + " = " + values.get(name))
                    .collect(Collectors.joining(", ", " (" + expression + ", with ", ")."));
        }
    }

    private record Condition(Formula that, String message) {}

    private Formulas(Map<String, Formula> derived, List<Condition> conditions) {
        this.derived = derived;
        this.conditions = conditions;
    }

    static Formulas read(ConfigNode suite) {
        Map<String, Formula> derived = new LinkedHashMap<>();
        suite.find("derived")
                .ifPresent(all -> all.members().forEach((name, node) -> derived.put(name, new Formula(node))));
        return new Formulas(
                derived,
                suite.list("require").stream()
                        .map(node -> new Condition(
                                new Formula(node.allowOnly("that", "message").get("that")),
                                node.find("message").map(ConfigNode::text).orElse("a condition does not hold")))
                        .toList());
    }

    static Expression parse(ConfigNode node) {
        return Expression.parse(node.source(), node.line(), node.text());
    }

    Set<String> names() {
        return derived.keySet();
    }

    /** These values and the derived ones that they lack, once every condition holds. */
    Map<String, String> apply(Map<String, String> given) {
        Map<String, String> values = new TreeMap<>(given);
        // A condition comes before any formula that it does not need, which it may guard against a zero divisor.
        for (Condition condition : conditions) {
            Formula that = condition.that();
            that.expression().variables().forEach(name -> derive(name, values, new HashSet<>()));
            if (!that.evaluate(values).isTrue()) {
                throw that.place().error(condition.message() + that.inputs(values));
            }
        }
        derived.keySet().forEach(name -> derive(name, values, new HashSet<>()));
        return values;
    }

    private void derive(String name, Map<String, String> values, Set<String> started) {
        Formula formula = derived.get(name);
        if (formula == null || values.containsKey(name)) {
            return;
        }
        if (!started.add(name)) {
            throw formula.place().error(name + " is derived from itself.");
        }
        formula.expression().variables().forEach(input -> derive(input, values, started));
        values.put(name, formula.evaluate(values).text());
    }
}
