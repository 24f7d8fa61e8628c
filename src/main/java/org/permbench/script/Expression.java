package org.permbench.script;

import java.util.Collections;
import java.util.Set;

/** A pgbench expression. It is immutable, so clients can share it. */
public final class Expression {
    private final String text;
    private final Node root;
    private final Set<String> variables;

    private Expression(String text, Node root, Set<String> variables) {
        this.text = text;
        this.root = root;
        this.variables = variables;
    }

    /** Throws a {@code SetupException} that names the place, given that {@code text} starts on {@code line}. */
    public static Expression parse(String source, int line, String text) {
        ExpressionParser parser = new ExpressionParser(new ExpressionLexer(source, line, text));
        Node root = parser.parse();
        return new Expression(text.strip(), root, Collections.unmodifiableSet(parser.variables()));
    }

    /** Gives an integer, a double, a boolean or NULL, or throws {@link EvaluationException}. */
    public Value evaluate(Variables values) {
        return root.evaluate(values);
    }

    /** The variables that it may read, with {@code default_seed} if a hash or {@code permute} is given no seed. */
    public Set<String> variables() {
        return variables;
    }

    /** This number without its fraction, which is how {@code \sleep} reads it. */
    Expression truncated() {
        return new Expression(
                text, values -> new Value.Int((long) root.evaluate(values).asDouble()), variables);
    }

    @Override
    public String toString() {
        return text;
    }
}
