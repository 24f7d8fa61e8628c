package org.permbench.script;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.permbench.script.ExpressionLexer.Kind;

/** Parses by precedence climbing. Its own recursion and the tree's height are both bounded, so no stack overflows. */
final class ExpressionParser {
    static final int MAX_DEPTH = 200;

    private static final int OR = 1;
    private static final int AND = 2;
    private static final int NOT = 3;
    private static final int IS = 4;
    private static final int COMPARISON = 5;
    private static final int BITS = 6;
    private static final int SUM = 7;
    private static final int PRODUCT = 8;

    private record Tree(Node node, int height) {}

    private final ExpressionLexer tokens;
    private final Set<String> variables = new LinkedHashSet<>();
    private int depth;

    ExpressionParser(ExpressionLexer tokens) {
        this.tokens = tokens;
    }

    Node parse() {
        Tree tree = expression(0);
        if (tokens.kind() != Kind.END) {
            throw tokens.unexpected("an operator");
        }
        return tree.node();
    }

    Set<String> variables() {
        return variables;
    }

    /** An operand, and all following operators that bind tighter than {@code floor}. */
    private Tree expression(int floor) {
        requireWithinLimit(++depth);
        Tree left = operand();
        for (int level = level(); level > floor; level = level()) {
            String operator = tokens.advance();
            left = level == IS ? test(operator, left) : binary(operator, left, expression(level));
            if (level == COMPARISON && level() == COMPARISON) {
                throw tokens.error("comparisons do not chain. Join them with AND.");
            }
        }
        depth--;
        return left;
    }

    private int level() {
        return switch (tokens.token()) {
            case "or" -> OR;
            case "and" -> AND;
            case "is", "isnull", "notnull" -> IS;
            case "=", "<>", "!=", "<", "<=", ">", ">=" -> COMPARISON;
            case "|", "#", "&", "<<", ">>" -> BITS;
            case "+", "-" -> SUM;
            case "*", "/", "%" -> PRODUCT;
            default -> 0;
        };
    }

    private Tree operand() {
        if (tokens.kind() == Kind.NUMBER) {
            return number("");
        }
        if (tokens.kind() == Kind.VARIABLE) {
            return variable(tokens.advance().substring(1));
        }
        if (tokens.accept("(")) {
            Tree inner = expression(0);
            tokens.expect(")");
            return inner;
        }
        if (tokens.accept("-")) {
            // The least integer has no positive counterpart to negate.
            return tokens.token().equals("9223372036854775808")
                    ? number("-")
                    : binary("-", constant(new Value.Int(0)), expression(PRODUCT));
        }
        if (tokens.accept("+")) {
            return expression(PRODUCT);
        }
        if (tokens.accept("~")) {
            return binary("#", constant(new Value.Int(-1)), expression(BITS));
        }
        if (tokens.kind() != Kind.WORD) {
            throw tokens.unexpected("a value");
        }
        String word = tokens.advance();
        return switch (word) {
            case "null", "true", "false" -> constant(ValueText.parse(word));
            case "not" -> {
                Tree negated = expression(NOT);
                yield above(Operators.not(negated.node()), List.of(negated));
            }
            case "case" -> choice();
            default -> call(word);
        };
    }

    private Tree number(String sign) {
        try {
            Tree number = constant(ValueText.parse(sign + tokens.token()));
            tokens.advance();
            return number;
        } catch (EvaluationException e) {
            throw tokens.error(e.getMessage() + ".");
        }
    }

    private Tree test(String operator, Tree tested) {
        boolean negated = operator.equals("notnull");
        Value wanted = Value.Null.INSTANCE;
        if (operator.equals("is")) {
            negated = tokens.accept("not");
            if (!Set.of("null", "true", "false").contains(tokens.token())) {
                throw tokens.unexpected("NULL, TRUE or FALSE");
            }
            wanted = ValueText.parse(tokens.advance());
        }
        return above(Operators.is(tested.node(), wanted, negated), List.of(tested));
    }

    private Tree choice() {
        List<Tree> conditions = new ArrayList<>();
        List<Tree> results = new ArrayList<>();
        tokens.expect("when");
        do {
            conditions.add(expression(0));
            tokens.expect("then");
            results.add(expression(0));
        } while (tokens.accept("when"));
        Tree otherwise = tokens.accept("else") ? expression(0) : constant(Value.Null.INSTANCE);
        tokens.expect("end");
        List<Tree> children = new ArrayList<>(conditions);
        children.addAll(results);
        children.add(otherwise);
        return above(Node.choice(nodes(conditions), nodes(results), otherwise.node()), children);
    }

    private Tree call(String name) {
        if (!tokens.accept("(")) {
            throw tokens.error("\"" + Names.shown(name) + "\" is not a value. A variable is written :"
                    + Names.shown(name) + ", and a function needs parentheses.");
        }
        Functions.Definition function = Functions.named(name);
        if (function == null) {
            throw tokens.error("unknown function " + Names.shown(name) + "(). There are: " + Functions.names() + ".");
        }
        List<Tree> arguments = new ArrayList<>();
        if (!tokens.token().equals(")")) {
            do {
                arguments.add(expression(0));
            } while (tokens.accept(","));
        }
        tokens.expect(")");
        if (arguments.size() < function.fewest() || arguments.size() > function.most()) {
            throw tokens.error(name + "() takes " + function.arity() + ", not " + arguments.size() + ".");
        }
        if (function.seeded() && arguments.size() < function.most()) {
            arguments.add(variable("default_seed"));
        }
        return above(function.call(nodes(arguments)), arguments);
    }

    private Tree variable(String name) {
        variables.add(name);
        return new Tree(Node.variable(name), 1);
    }

    private Tree binary(String operator, Tree left, Tree right) {
        return above(Operators.binary(operator, left.node(), right.node()), List.of(left, right));
    }

    private Tree above(Node node, List<Tree> children) {
        int height = 1 + children.stream().mapToInt(Tree::height).max().orElse(0);
        requireWithinLimit(height);
        return new Tree(node, height);
    }

    private void requireWithinLimit(int levels) {
        if (levels > MAX_DEPTH) {
            throw tokens.error("the expression is deeper than the limit of " + MAX_DEPTH
                    + " levels. Split it over several \\set commands.");
        }
    }

    private static Tree constant(Value value) {
        return new Tree(Node.constant(value), 1);
    }

    private static Node[] nodes(List<Tree> trees) {
        return trees.stream().map(Tree::node).toArray(Node[]::new);
    }
}
