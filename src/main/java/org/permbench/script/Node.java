package org.permbench.script;

/** A part of an expression's tree. Its result is always {@link Value#typed typed}. */
@FunctionalInterface
interface Node {
    Value evaluate(Variables variables);

    static Node constant(Value value) {
        return variables -> value;
    }

    static Node variable(String name) {
        return variables -> {
            Value value = variables.get(name);
            if (value == null) {
                throw new EvaluationException("unknown variable :" + name);
            }
            try {
                return value.typed();
            } catch (EvaluationException e) {
                throw new EvaluationException("variable :" + name + " cannot be used here: " + e.getMessage());
            }
        };
    }

    static Node choice(Node[] conditions, Node[] results, Node otherwise) {
        return variables -> {
            for (int i = 0; i < conditions.length; i++) {
                if (conditions[i].evaluate(variables).isTrue()) {
                    return results[i].evaluate(variables);
                }
            }
            return otherwise.evaluate(variables);
        };
    }
}
