package org.permbench.script;

/** The value of a variable or an expression. Conversions follow pgbench, and throw {@link EvaluationException}. */
public sealed interface Value {
    /** The form in which pgbench pastes or binds it. */
    String text();

    /** As a condition: zero and NULL are false. */
    default boolean isTrue() {
        return typed().isTrue();
    }

    /** A double is rounded half to even. */
    default long asLong() {
        return typed().asLong();
    }

    default double asDouble() {
        return typed().asDouble();
    }

    /** What an expression sees: never {@link Text} or {@link Data}. */
    default Value typed() {
        return this;
    }

    /** A 64-bit integer. */
    record Int(long value) implements Value {
        @Override
        public String text() {
            return Long.toString(value);
        }

        @Override
        public boolean isTrue() {
            return value != 0;
        }

        @Override
        public long asLong() {
            return value;
        }

        @Override
        public double asDouble() {
            return (double) value;
        }
    }

    /** A double. */
    record Real(double value) implements Value {
        @Override
        public String text() {
            return ValueText.format(value);
        }

        @Override
        public boolean isTrue() {
            return value != 0;
        }

        @Override
        public long asLong() {
            double rounded = Math.rint(value);
            if (rounded >= -0x1p63 && rounded < 0x1p63) {
                return (long) rounded;
            }
            throw new EvaluationException(text() + " is out of range for an integer");
        }

        @Override
        public double asDouble() {
            return value;
        }
    }

    /** A boolean, which is not a number. */
    record Bool(boolean value) implements Value {
        private static final Bool TRUE = new Bool(true);
        private static final Bool FALSE = new Bool(false);

        static Bool of(boolean value) {
            return value ? TRUE : FALSE;
        }

        @Override
        public String text() {
            return Boolean.toString(value);
        }

        @Override
        public boolean isTrue() {
            return value;
        }

        @Override
        public long asLong() {
            throw notANumber(this);
        }

        @Override
        public double asDouble() {
            throw notANumber(this);
        }
    }

    /** NULL. */
    record Null() implements Value {
        static final Null INSTANCE = new Null();

        @Override
        public String text() {
            return "NULL";
        }

        @Override
        public boolean isTrue() {
            return false;
        }

        @Override
        public long asLong() {
            throw notANumber(this);
        }

        @Override
        public double asDouble() {
            throw notANumber(this);
        }
    }

    /** Text from {@code -D} or {@code \gset}, which is pasted into SQL as it is. */
    record Text(String value) implements Value {
        @Override
        public String text() {
            return value;
        }

        @Override
        public Value typed() {
            return ValueText.parse(value);
        }
    }

    /** Text from a feeder, which must be quoted or bound so that it cannot change a statement. */
    record Data(String value) implements Value {
        @Override
        public String text() {
            return value;
        }

        @Override
        public Value typed() {
            return ValueText.parse(value);
        }
    }

    private static EvaluationException notANumber(Value value) {
        return new EvaluationException("expected a number, but got " + value.text());
    }
}
