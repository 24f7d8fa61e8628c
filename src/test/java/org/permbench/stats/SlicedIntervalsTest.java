package org.permbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.permbench.result.Median;
import org.permbench.verdict.Figures;

/** Seeded simulations of blocks, with 3% noise on each, on servers that differ by a lasting amount. */
class SlicedIntervalsTest {
    private static final int RUNS = 2000;

    private final Random random = new Random(7);

    @Test
    void oneRoundAllowsForTheLastingDifferenceBetweenServers() {
        assertThat(coverage(1, 0.008)).isGreaterThan(0.94);
    }

    @Test
    void roundsThatDisagreeWidenTheInterval() {
        assertThat(coverage(6, 0.05)).isGreaterThan(0.93);
    }

    @Test
    void aFewDisturbedBlocksNeitherMoveNorWidenIt() {
        double[] blocks = IntStream.range(0, 20)
                .mapToDouble(i -> i < 3 ? 0.4 : Math.log(1.08) + 0.01 * random.nextGaussian())
                .toArray();

        Ratio.Interval interval = LogRatio.sliced(List.of(blocks)).ratio(1).interval();

        assertThat(1.08).isBetween(interval.low(), interval.high());
        assertThat(interval.halfWidth()).isLessThan(0.02);
    }

    @Test
    void moreRoundsNarrowTheInterval() {
        List<Double> widths = IntStream.of(1, 2, 4)
                .mapToObj(rounds -> Median.of(
                        IntStream.range(0, 101).boxed().toList(),
                        run -> interval(rounds, 0.008).halfWidth()))
                .toList();

        assertThat(widths.get(1)).isLessThan(0.8 * widths.get(0));
        assertThat(widths.get(2)).isLessThan(0.8 * widths.get(1));
    }

    @Test
    void anIntervalThatIsTooWideIsPutInWords() {
        assertThat(Figures.change(new Ratio(1.1, new Ratio.Interval(1e-6, 800_627))))
                .isEqualTo("too wide to tell");
        assertThat(Figures.change(new Ratio(40, new Ratio.Interval(1.5, 1000)))).isEqualTo("+50.0% or more");
        assertThat(Figures.change(new Ratio(40, new Ratio.Interval(35, 45.7))))
                .isEqualTo("40.0 times (35.0 times to 45.7 times)");
    }

    private double coverage(int rounds, double betweenServers) {
        return Stream.generate(() -> interval(rounds, betweenServers))
                        .limit(RUNS)
                        .filter(interval -> interval.low() <= 1 && interval.high() >= 1)
                        .count()
                / (double) RUNS;
    }

    private Ratio.Interval interval(int rounds, double betweenServers) {
        List<double[]> blocks = Stream.generate(() -> {
                    double lasting = betweenServers * random.nextGaussian();
                    return DoubleStream.generate(() -> lasting + 0.03 * random.nextGaussian())
                            .limit(20)
                            .toArray();
                })
                .limit(rounds)
                .toList();
        return LogRatio.sliced(blocks).ratio(1).interval();
    }
}
