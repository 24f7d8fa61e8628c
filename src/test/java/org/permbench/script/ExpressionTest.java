package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;

class ExpressionTest {
    private final Variables variables = new Variables(new SplittableRandom(1));

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1 | 1 << 2; 4
            ~1 + 1; -3
            -7 % 3; -1
            int(2.5); 2
            1.0 / 3; 0.333333333333333
            1e20; 1e+20
            null or true; NULL
            5 is true; false
            hash(10, 5432); -5817877081768721676
            hash_fnv1a(10, 5432); -7793829335365542153
            """)
    void givesPgbenchsKnownAnswers(String expression, String text) {
        assertThat(evaluate(expression).text()).isEqualTo(text);
    }

    @Test
    void textIsConvertedOnlyWhenAnExpressionUsesIt() {
        variables.set("n", new Value.Data("007"));
        variables.set("name", new Value.Data("O'Brien"));
        assertThat(evaluate(":n + 1")).isEqualTo(new Value.Int(8));
        assertThat(variables.get("n").text()).isEqualTo("007");
        assertThatThrownBy(() -> evaluate(":name"))
                .isInstanceOf(EvaluationException.class)
                .hasMessageContainingAll(":name", "O'Brien");
    }

    @Test
    void namesTheVariablesThatItMayRead() {
        assertThat(Expression.parse("s", 1, "case when :a then hash(:b) else :a end")
                        .variables())
                .containsExactly("a", "b", "default_seed");
    }

    @Test
    void restoringForgetsLaterVariables() {
        variables.set("a", new Value.Int(1));
        Map<String, Value> snapshot = variables.snapshot();
        variables.set("a", new Value.Int(2));
        variables.set("b", new Value.Int(3));
        variables.restore(snapshot);
        assertThat(variables.snapshot()).isEqualTo(Map.of("a", new Value.Int(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "- ", "~", "not ", "abs(", "1 + ", "1 is null + ", "case when "})
    void depthHasALimit(String repeated) {
        assertThatThrownBy(() -> evaluate(repeated.repeat(100_000) + "1"))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("s:1: the expression is deeper than the limit of 200");
    }

    @Test
    void theDeepestExpressionEvaluates() {
        int levels = ExpressionParser.MAX_DEPTH - 1;
        assertThat(evaluate("abs(".repeat(levels) + "1" + ")".repeat(levels))).isEqualTo(new Value.Int(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 16, 17, 1000})
    void permuteHitsEachPlaceOnce(int size) {
        assertThat(permutation(size, 7))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, size).boxed().toList());
    }

    @Test
    void permuteDependsOnItsSeedAndWrapsAround() {
        assertThat(permutation(100, 7)).isEqualTo(permutation(100, 7)).isNotEqualTo(permutation(100, 8));
        assertThat(evaluate("permute(103, 100, 7)")).isEqualTo(evaluate("permute(3, 100, 7)"));
        assertThat(evaluate("permute(-1, 9223372036854775807, 7)").asLong()).isNotNegative();
    }

    @Test
    void theGeneratorsFollowTheirDocumentedDistributions() {
        NormalDistribution normal = NormalDistribution.of(0, 1);
        assertDrawn("random(1, 10)", i -> 1);
        assertDrawn("random_exponential(1, 10, 3)", i -> Math.exp(-0.3 * (i - 1)) - Math.exp(-0.3 * i));
        assertDrawn("random_gaussian(1, 10, 2.5)", i -> normal.probability((i - 6) / 2.0, (i - 5) / 2.0));
        assertDrawn("random_zipfian(1, 10, 1.001)", i -> Math.pow(i, -1.001));
        assertDrawn("random_zipfian(1, 10, 2.5)", i -> Math.pow(i, -2.5));
        assertDrawn("random_zipfian(1, 10, 1000)", i -> i == 1 ? 1 : 0);
    }

    private void assertDrawn(String text, IntToDoubleFunction weight) {
        int draws = 100_000;
        Expression expression = Expression.parse("s", 1, text);
        double[] shares = new double[10];
        for (int i = 0; i < draws; i++) {
            shares[(int) expression.evaluate(variables).asLong() - 1] += 1.0 / draws;
        }
        double total = IntStream.rangeClosed(1, 10).mapToDouble(weight).sum();
        double[] expected = IntStream.rangeClosed(1, 10)
                .mapToDouble(weight)
                .map(w -> w / total)
                .toArray();
        assertThat(shares).as(text).containsExactly(expected, within(0.005));
    }

    private List<Long> permutation(int size, int seed) {
        return IntStream.range(0, size)
                .mapToObj(i -> evaluate("permute(" + i + ", " + size + ", " + seed + ")")
                        .asLong())
                .toList();
    }

    private Value evaluate(String text) {
        return Expression.parse("s", 1, text).evaluate(variables);
    }
}
