package org.permbench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.permbench.client.Feed;
import org.permbench.client.Fixture;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** Which rows clients draw, and which transactions Gatling gets. */
class SamplingTest {
    private static final long MILLISECOND = 1_000_000;

    @Test
    void aFullBufferKeepsAnEvenShareOfTheWholeWindow() {
        Samples samples = new Samples(100, 0);
        LongStream.range(0, 1000).forEach(i -> samples.add(0, true, i * MILLISECOND, i * MILLISECOND + 1));
        List<Long> starts = new ArrayList<>();

        assertThat(samples.stride()).isEqualTo(16);
        samples.thinTo(32);
        samples.handOver((part, right, start, end) -> starts.add(start));
        assertThat(starts)
                .isEqualTo(LongStream.iterate(0, i -> i < 1000, i -> i + 32)
                        .boxed()
                        .toList());
    }

    @Test
    void gatlingGetsRealMillisecondsRoundedUp() {
        Samples samples = new Samples(10, 1000);
        samples.add(0, true, 0, 80_000);
        samples.add(3, false, 5 * MILLISECOND, 7 * MILLISECOND + 1);
        List<String> seen = new ArrayList<>();

        samples.handOver((part, right, start, end) -> seen.add(part + " " + right + " " + start + " " + end));
        assertThat(seen).containsExactly("0 true 1000 1001", "3 false 1005 1008");
    }

    @Test
    void clientsGoThroughASequenceTogether() {
        WorkloadPicker picker = picker(Draw.SEQUENCE);
        IntSupplier one = picker.rows(0, new SplittableRandom(1));
        IntSupplier other = picker.rows(0, new SplittableRandom(2));

        assertThat(List.of(one.getAsInt(), other.getAsInt(), one.getAsInt(), other.getAsInt(), one.getAsInt()))
                .containsExactly(0, 1, 2, 3, 0);
    }

    @Test
    void uniformAndZipfDrawsHaveTheirShares() {
        assertThat(shares(Draw.UNIFORM)).containsExactly(new double[] {0.25, 0.25, 0.25, 0.25}, within(0.01));
        // With exponent 1, the shares are as 1, 1/2, 1/3 and 1/4.
        assertThat(shares(Draw.ZIPF)).containsExactly(new double[] {0.48, 0.24, 0.16, 0.12}, within(0.01));
    }

    private static double[] shares(Draw draw) {
        double[] shares = new double[4];
        IntStream.generate(picker(draw).rows(0, new SplittableRandom(1)))
                .limit(50_000)
                .forEach(row -> shares[row] += 1.0 / 50_000);
        return shares;
    }

    private static WorkloadPicker picker(Draw draw) {
        Feed feed = Feed.ofText(List.of("n"), List.of(List.of("1"), List.of("2"), List.of("3"), List.of("4")));
        return new WorkloadPicker(
                List.of(new WorkloadPicker.Part(
                        Fixture.job(Protocol.SIMPLE, "select :n;", feed, Answer.DEFAULT), 1, draw)),
                false,
                1);
    }
}
