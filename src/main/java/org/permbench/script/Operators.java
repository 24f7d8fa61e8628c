package org.permbench.script;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.permbench.script.Value.Bool;
import org.permbench.script.Value.Int;
import org.permbench.script.Value.Null;
import org.permbench.script.Value.Real;

/** What pgbench's operators compute. */
final class Operators {
    private Operators() {}

    static Node binary(String operator, Node left, Node right) {
        if (operator.equals("and") || operator.equals("or")) {
            return logical(operator.equals("or"), left, right);
        }
        BinaryOperator<Value> operation = operation(operator);
        return variables -> {
            Value a = left.evaluate(variables);
            Value b = right.evaluate(variables);
            return a instanceof Null || b instanceof Null ? Null.INSTANCE : operation.apply(a, b);
        };
    }

    static Node not(Node operand) {
        return variables -> {
            Value value = operand.evaluate(variables);
            return value instanceof Null ? value : Bool.of(!truth(value));
        };
    }

    static Node is(Node operand, Value wanted, boolean negated) {
        return variables -> Bool.of(operand.evaluate(variables).equals(wanted) != negated);
    }

    static long remainder(long dividend, long divisor) {
        return dividend % nonZero(divisor);
    }

    /** Unlike in SQL, a NULL on the left decides the result. */
    private static Node logical(boolean decisive, Node left, Node right) {
        return variables -> {
            Value a = left.evaluate(variables);
            if (a instanceof Null || truth(a) == decisive) {
                return a;
            }
            Value b = right.evaluate(variables);
            return b instanceof Null ? b : Bool.of(truth(b));
        };
    }

    private static BinaryOperator<Value> operation(String operator) {
        return switch (operator) {
            case "+" -> arithmetic(operator, Math::addExact, (a, b) -> a + b);
            case "-" -> arithmetic(operator, Math::subtractExact, (a, b) -> a - b);
            case "*" -> arithmetic(operator, Math::multiplyExact, (a, b) -> a * b);
            case "/" -> arithmetic(operator, (a, b) -> b == -1 ? Math.negateExact(a) : a / nonZero(b), (a, b) -> a / b);
            case "%" -> integral(Operators::remainder);
            case "|" -> integral((a, b) -> a | b);
            case "#" -> integral((a, b) -> a ^ b);
            case "&" -> integral((a, b) -> a & b);
            case "<<" -> integral((a, b) -> a << b);
            case ">>" -> integral((a, b) -> a >> b);
            case "=" -> (a, b) -> Bool.of(equal(a, b));
            case "<>", "!=" -> (a, b) -> Bool.of(!equal(a, b));
            case "<" -> (a, b) -> Bool.of(less(a, b));
            case ">" -> (a, b) -> Bool.of(less(b, a));
            case "<=" -> (a, b) -> Bool.of(less(a, b) || equal(a, b));
            case ">=" -> (a, b) -> Bool.of(less(b, a) || equal(a, b));
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static BinaryOperator<Value> arithmetic(
            String operator, LongBinaryOperator exact, DoubleBinaryOperator inexact) {
        return (a, b) -> {
            if (anyReal(a, b)) {
                return new Real(inexact.applyAsDouble(a.asDouble(), b.asDouble()));
            }
            try {
                return new Int(exact.applyAsLong(a.asLong(), b.asLong()));
            } catch (ArithmeticException e) {
                throw new EvaluationException(
                        a.text() + " " + operator + " " + b.text() + " is out of range for an integer");
            }
        };
    }

    private static BinaryOperator<Value> integral(LongBinaryOperator operation) {
        return (a, b) -> new Int(operation.applyAsLong(a.asLong(), b.asLong()));
    }

    private static boolean equal(Value a, Value b) {
        return anyReal(a, b) ? a.asDouble() == b.asDouble() : a.asLong() == b.asLong();
    }

    private static boolean less(Value a, Value b) {
        return anyReal(a, b) ? a.asDouble() < b.asDouble() : a.asLong() < b.asLong();
    }

    private static boolean anyReal(Value a, Value b) {
        return a instanceof Real || b instanceof Real;
    }

    private static long nonZero(long divisor) {
        if (divisor == 0) {
            throw new EvaluationException("division by zero");
        }
        return divisor;
    }

    private static boolean truth(Value value) {
        if (value instanceof Bool bool) {
            return bool.value();
        }
        throw new EvaluationException("AND, OR and NOT take booleans, but got " + value.text());
    }
}
