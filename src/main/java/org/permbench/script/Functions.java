package org.permbench.script;

import static java.util.Map.entry;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Value.Int;
import org.permbench.script.Value.Null;
import org.permbench.script.Value.Real;

/** pgbench's functions. */
final class Functions {
    /** Computes a result from arguments of which none is NULL. */
    @FunctionalInterface
    interface Body {
        Value apply(Value[] arguments, SplittableRandom random);
    }

    /** The last argument of a {@code seeded} function defaults to {@code :default_seed}. */
    record Definition(int fewest, int most, boolean seeded, Body body) {
        Node call(Node[] arguments) {
            return variables -> {
                Value[] values = new Value[arguments.length];
                boolean anyNull = false;
                for (int i = 0; i < values.length; i++) {
                    values[i] = arguments[i].evaluate(variables);
                    anyNull |= values[i] instanceof Null;
                }
                return anyNull ? Null.INSTANCE : body.apply(values, variables.random());
            };
        }

        String arity() {
            return (fewest == most ? "" : fewest + " to ") + most + (most == 1 ? " argument" : " arguments");
        }
    }

    @FunctionalInterface
    private interface Distribution {
        long draw(SplittableRandom random, long size, double parameter);
    }

    private static final int MOST_ARGUMENTS = 16;
    private static final Definition POWER = fixed(2, (a, r) -> new Real(power(a[0].asDouble(), a[1].asDouble())));
    private static final Map<String, Definition> ALL = Map.ofEntries(
            entry("abs", fixed(1, (a, r) -> absolute(a[0]))),
            entry("debug", fixed(1, (a, r) -> a[0])),
            entry("int", fixed(1, (a, r) -> new Int(a[0].asLong()))),
            entry("double", real(x -> x)),
            entry("exp", real(Math::exp)),
            entry("ln", real(Math::log)),
            entry("sqrt", real(Math::sqrt)),
            entry("pi", fixed(0, (a, r) -> new Real(Math.PI))),
            entry("pow", POWER),
            entry("power", POWER),
            entry("mod", fixed(2, (a, r) -> new Int(Operators.remainder(a[0].asLong(), a[1].asLong())))),
            entry("greatest", new Definition(1, MOST_ARGUMENTS, false, (a, r) -> extreme(a, true))),
            entry("least", new Definition(1, MOST_ARGUMENTS, false, (a, r) -> extreme(a, false))),
            entry("hash", hash(Hashes::murmur2)),
            entry("hash_murmur2", hash(Hashes::murmur2)),
            entry("hash_fnv1a", hash(Hashes::fnv1a)),
            entry(
                    "permute",
                    new Definition(
                            2,
                            3,
                            true,
                            (a, r) -> new Int(Hashes.permute(a[0].asLong(), a[1].asLong(), a[2].asLong())))),
            entry("random", fixed(2, (a, r) -> new Int(a[0].asLong() + r.nextLong(rangeSize(a))))),
            entry("random_exponential", skewed(Distributions::exponential)),
            entry("random_gaussian", skewed(Distributions::gaussian)),
            entry("random_zipfian", skewed(Distributions::zipfian)));

    private Functions() {}

    static @Nullable Definition named(String name) {
        return ALL.get(name);
    }

    static String names() {
        return String.join(", ", new TreeSet<>(ALL.keySet()));
    }

    private static Definition fixed(int arity, Body body) {
        return new Definition(arity, arity, false, body);
    }

    private static Definition real(DoubleUnaryOperator function) {
        return fixed(1, (a, r) -> new Real(function.applyAsDouble(a[0].asDouble())));
    }

    private static Definition hash(LongBinaryOperator hash) {
        return new Definition(1, 2, true, (a, r) -> new Int(hash.applyAsLong(a[0].asLong(), a[1].asLong())));
    }

    private static Definition skewed(Distribution distribution) {
        return fixed(3, (a, r) -> new Int(a[0].asLong() + distribution.draw(r, rangeSize(a), a[2].asDouble())));
    }

    private static long rangeSize(Value[] bounds) {
        long low = bounds[0].asLong();
        long high = bounds[1].asLong();
        long size = high - low + 1;
        if (low > high || size <= 0) {
            throw new EvaluationException(
                    "the random range from " + low + " to " + high + (low > high ? " is empty" : " is too large"));
        }
        return size;
    }

    private static Value absolute(Value value) {
        if (value instanceof Real real) {
            return new Real(real.value() < 0 ? -real.value() : real.value());
        }
        long integer = value.asLong();
        return new Int(integer < 0 ? -integer : integer);
    }

    /** C defines these powers of 1 and -1, where Java gives NaN. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    private static Value extreme(Value[] values, boolean greatest) {
        boolean anyReal = false;
        for (Value value : values) {
            anyReal |= value instanceof Real;
        }
        if (anyReal) {
            double best = values[0].asDouble();
            for (Value value : values) {
                double other = value.asDouble();
                best = (greatest ? best > other : best < other) ? best : other;
            }
            return new Real(best);
        }
        long best = values[0].asLong();
        for (Value value : values) {
            best = greatest ? Math.max(best, value.asLong()) : Math.min(best, value.asLong());
        }
        return new Int(best);
    }
}
