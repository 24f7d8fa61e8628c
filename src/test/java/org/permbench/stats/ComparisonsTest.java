package org.permbench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.result.Counts;
import org.permbench.result.Latency;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.SampleRun;
import org.permbench.result.StepDetail;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;

class ComparisonsTest {
    @Test
    void aBaselinesWarningNamesTheFilesThatDifferAndNoneThatOnlyMoved(@TempDir Path folder) throws IOException {
        Path released = Path.of("reports/baselines/pg18-local-d-small-default.json");
        String edited = Files.readString(released)
                .replaceFirst("(feeders/role_check.sql\" : \")", "$1edited")
                .replace("feeders/teams.sql", "moved/teams.sql");
        List<RunResult> run = ResultFiles.read(Files.writeString(folder.resolve("edited.json"), edited));

        assertThat(Comparisons.of(VariantRun.of(run), VariantRun.of(ResultFiles.read(released)), 0.05)
                        .warnings())
                .singleElement()
                .asString()
                .endsWith("differ in the file feeders/role_check.sql.");
    }

    @Test
    void pairedIntervalIsThatOfTheTTable() {
        // Log ratios of 0.1, 0.2 and 0.3: a standard error of 0.1 / sqrt(3), and t(2) = 4.3027.
        Comparison comparison =
                only(pair(new double[] {1, 5, 2}, new double[] {Math.exp(0.1), 5 * Math.exp(0.2), 2 * Math.exp(0.3)}));

        assertInterval(comparison.p50(), 0.2, 4.3027 * 0.1 / Math.sqrt(3));
        assertThat(comparison.p95().estimate()).isCloseTo(Math.exp(0.2), within(1e-9));
        assertThat(comparison.tps().estimate()).isCloseTo(Math.exp(-0.2), within(1e-4));
    }

    @Test
    void intervalsWidenWithTheNumberOfComparisons() {
        SampleRun old = new SampleRun("old");
        SampleRun changed = new SampleRun("new").in("first", 1);
        for (int i = 0; i < 5; i++) {
            old.rounds("w" + i, 1, 1, 1);
            changed.rounds("w" + i, Math.exp(0.1), Math.exp(0.2), Math.exp(0.3));
        }

        // Five comparisons make each a 99% interval, and t(2) = 9.9248.
        assertInterval(compare(List.of(old, changed), List.of()).all().get(0).p50(), 0.2, 9.9248 * 0.1 / Math.sqrt(3));
    }

    @Test
    void resultsOfDifferentInvocationsGetWelchsInterval() {
        // Equal variances of 0.01 in 3 rounds each: 4 degrees of freedom, and t(4) = 2.7764.
        SampleRun old = new SampleRun("d").in("monday", 0).rounds("w", 1, Math.exp(0.1), Math.exp(0.2));
        SampleRun changed = new SampleRun("d").in("friday", 0).rounds("w", Math.exp(0.5), Math.exp(0.6), Math.exp(0.7));

        assertInterval(only(compare(List.of(old, changed), List.of())).p50(), 0.5, 2.7764 * Math.sqrt(0.02 / 3));
        assertInterval(only(compare(List.of(changed), List.of(old))).p50(), 0.5, 2.7764 * Math.sqrt(0.02 / 3));
    }

    @Test
    void welchTakesItsDegreesOfFreedomFromTheNoisySide() {
        SampleRun old = new SampleRun("d").rounds("w", 1, 1, 1, 1, 1, 1);
        SampleRun changed = new SampleRun("d").rounds("w", Math.exp(0.1), Math.exp(0.2), Math.exp(0.3));

        assertInterval(only(compare(List.of(changed), List.of(old))).p50(), 0.2, 4.3027 * 0.1 / Math.sqrt(3));
    }

    @ParameterizedTest
    @CsvSource({
        "1.20, 1.21, 1.22, SLOWER",
        "0.80, 0.81, 0.82, FASTER",
        "1.02, 1.02, 1.02, SAME",
        "0.99, 1.00, 1.01, SAME",
        "1.03, 1.04, 1.05, INCONCLUSIVE",
        "0.90, 1.30, 1.60, INCONCLUSIVE"
    })
    void verdictNeedsBothTheIntervalAndTheThreshold(double a, double b, double c, Verdict verdict) {
        assertThat(only(pair(new double[] {1, 1, 1}, new double[] {a, b, c})).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void twoRoundsGiveARatioAndNoVerdict() {
        Comparison comparison = only(pair(new double[] {1, 1, 1}, new double[] {2, 2}));

        assertThat(comparison.p50()).isEqualTo(new Ratio(2, null));
        assertThat(comparison.verdict()).isEqualTo(Verdict.NONE);
    }

    @Test
    void roundsWithWrongAnswersAreNotCompared() {
        StepResult fast = SampleRun.plain(SampleRun.key("w", 1, 4), 0.1, null);
        Counts counts = new Counts(10, 0, 1, 0, 0);
        StepVerdict wrong = StepVerdict.of(fast.latency(), counts, null, true, true);
        SampleRun broken = new SampleRun("new")
                .in("first", 1)
                .add(StepResult.measured(fast.key(), 1, fast.latency(), counts, wrong, StepDetail.NONE));

        assertThat(compare(List.of(new SampleRun("old").rounds("w", 1), broken), List.of())
                        .all())
                .isEmpty();
    }

    @Test
    void fastWorkloadsAreComparedBelowTheRoundingOfTheirFigures() {
        SampleRun old = new SampleRun("old");
        SampleRun changed = new SampleRun("new").in("first", 1);
        for (int round = 1; round <= 3; round++) {
            old.add(steady(round, 10_490));
            changed.add(steady(round, 10_510));
        }

        assertThat(only(compare(List.of(old, changed), List.of())).verdict()).isEqualTo(Verdict.SAME);
    }

    @Test
    void eachSizeHasItsOwnReference() {
        List<SampleRun> runs = List.of(
                new SampleRun("b").in("first", 3).scale("large").rounds("w", 30),
                new SampleRun("a").in("first", 0).rounds("w", 1),
                new SampleRun("b").in("first", 1).rounds("w", 2),
                new SampleRun("a").in("first", 2).scale("large").rounds("w", 10),
                new SampleRun("c").in("first", 4).variable("docs", "5").rounds("w", 10));

        assertThat(compare(runs, List.of()).all())
                .map(each -> each.pairing().text() + " " + Math.round(each.p50().estimate()))
                .containsExactly("b (small) against a 2", "b (large) against a 3");
    }

    @Test
    void baselineIsTheStoredResultMostLikeTheRun() {
        Comparisons comparisons = compare(
                List.of(
                        new SampleRun("b").rounds("w", 4),
                        new SampleRun("b").scale("large").rounds("w", 4)),
                List.of(
                        new SampleRun("a").rounds("w", 1),
                        new SampleRun("b").host("Other").rounds("w", 2)));

        assertThat(only(comparisons).p50().estimate()).isCloseTo(2, within(1e-9));
        assertThat(comparisons.warnings())
                .containsExactly(
                        "b (large) was not compared: the baseline has no result of d at large.",
                        "b (small) against baseline b: the conditions differ in host (Test CPU, 4 cores, 8 GB against Other).");
    }

    @Test
    void baselineAtOtherClientsIsNotComparedAndSaysSo() {
        SampleRun two = new SampleRun("d").add(SampleRun.plain(SampleRun.key("w", 1, 2), 1, null));
        Comparisons comparisons = compare(List.of(two), List.of(new SampleRun("d").rounds("w", 1)));

        assertThat(comparisons.all()).isEmpty();
        assertThat(comparisons.warnings()).singleElement().asString().contains("2 clients against 4 clients");
    }

    private static StepResult steady(int round, long nanos) {
        Histogram histogram = new Histogram(3);
        histogram.recordValue(nanos);
        Latency latency = Latency.of(histogram);
        Counts counts = new Counts(1, 0, 0, 0, 0);
        StepVerdict verdict = StepVerdict.of(latency, counts, null, true, true);
        return StepResult.measured(SampleRun.key("w", round, 4), 1, latency, counts, verdict, StepDetail.NONE);
    }

    private static void assertInterval(Ratio ratio, double logMean, double logMargin) {
        assertThat(Math.log(ratio.estimate())).isCloseTo(logMean, within(1e-9));
        assertThat(Math.log(ratio.interval().low())).isCloseTo(logMean - logMargin, within(1e-4));
        assertThat(Math.log(ratio.interval().high())).isCloseTo(logMean + logMargin, within(1e-4));
    }

    private static Comparisons pair(double[] old, double[] changed) {
        return compare(
                List.of(
                        new SampleRun("old").rounds("w", old),
                        new SampleRun("new").in("first", 1).rounds("w", changed)),
                List.of());
    }

    private static Comparisons compare(List<SampleRun> runs, List<SampleRun> baseline) {
        return Comparisons.of(
                VariantRun.of(runs.stream().map(SampleRun::build).toList()),
                VariantRun.of(baseline.stream().map(SampleRun::build).toList()),
                0.05);
    }

    private static Comparison only(Comparisons comparisons) {
        assertThat(comparisons.all()).hasSize(1);
        return comparisons.all().get(0);
    }
}
