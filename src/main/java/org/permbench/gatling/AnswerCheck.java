package org.permbench.gatling;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.input.Words;
import org.permbench.script.Template;
import org.permbench.suite.Answer;

/** What a transaction's main statement must answer. It is immutable. */
public final class AnswerCheck {
    private final String kind;
    private final Answer target;
    private final String expected;

    private AnswerCheck(String kind, Answer target, String expected) {
        this.kind = kind;
        this.target = target;
        this.expected = expected;
    }

    /** A check that still needs its expected value. */
    public static final class Builder {
        private final String kind;
        private final Answer target;

        Builder(String kind, Answer target) {
            this.kind = kind;
            this.target = target;
        }

        /** Makes this SQL statement, counted from 1, the main one. Otherwise it is the last before the commit or rollback. */
        public Builder ofStatement(int number) {
            return new Builder(
                    kind,
                    new Answer(
                            Optional.of(GatlingAdapter.orExit(
                                    () -> Words.integer(Integer.toString(number), 1, Integer.MAX_VALUE))),
                            target.column(),
                            target.ordered()));
        }

        /** Reads this column, and not the first. */
        public Builder column(String name) {
            return new Builder(kind, new Answer(target.statement(), Optional.of(name), target.ordered()));
        }

        /** The expected values are a JSON array, which can hold nulls, empty strings and commas. */
        public Builder asJson() {
            return new Builder("expect_json", target);
        }

        public Builder inAnyOrder() {
            return new Builder(kind, new Answer(target.statement(), target.column(), false));
        }

        /** In {@code expected}, {@code #{name}} stands for a feeder's column or a session attribute. */
        public AnswerCheck is(String expected) {
            return new AnswerCheck(kind, target, expected);
        }

        public AnswerCheck is(long expected) {
            return is(Long.toString(expected));
        }
    }

    /** This check, beside those that a workload has so far. */
    Answer addedTo(Answer earlier, String workload) {
        Map<String, Template> checks = new HashMap<>(earlier.checks());
        boolean otherStatement = earlier.statement().isPresent()
                && target.statement().isPresent()
                && !earlier.statement().equals(target.statement());
        if (checks.put(kind, new Template(workload, expected)) != null || otherStatement) {
            throw new SetupException(
                    workload
                            + ": a workload has one check of each kind, all of one statement. For more, use \\set expect in its script.");
        }
        return new Answer(
                target.statement().or(earlier::statement),
                target.column().or(earlier::column),
                target.ordered() && earlier.ordered(),
                Map.copyOf(checks));
    }
}
