package org.permbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.permbench.result.RunResult;
import org.permbench.result.SampleRun;

/** 2,000 seeded runs of 14 workloads and 6 rounds, with 3% log-normal noise on every step. */
class ErrorRatesTest {
    private static final int RUNS = 2000;
    private static final int WORKLOADS = 14;
    private static final int ROUNDS = 6;

    private final Random random = new Random(20260102);

    @Test
    void identicalVariantsAreCalledDifferentInAtMostOneRunOfTwenty() {
        double share = shareOfRuns(
                1,
                all -> all.stream()
                        .anyMatch(each -> each.verdict() == Verdict.SLOWER || each.verdict() == Verdict.FASTER));

        assertThat(share).isLessThanOrEqualTo(0.05);
    }

    @Test
    void oneWorkloadSlowedByFifteenPercentIsFoundInNineRunsOfTen() {
        double share = shareOfRuns(1.15, all -> all.get(0).verdict() == Verdict.SLOWER);

        assertThat(share).isGreaterThanOrEqualTo(0.90);
    }

    private double shareOfRuns(double slowdown, Predicate<List<Comparison>> event) {
        int runs = 0;
        for (int i = 0; i < RUNS; i++) {
            List<VariantRun> variants = VariantRun.of(List.of(variant(0, 1), variant(1, slowdown)));
            List<Comparison> all = Comparisons.of(variants, List.of(), 0.05).all();
            assertThat(all).hasSize(WORKLOADS);
            runs += event.test(all) ? 1 : 0;
        }
        System.out.println("First workload times " + slowdown + ": " + runs + " of " + RUNS + " runs");
        return runs / (double) RUNS;
    }

    private RunResult variant(int position, double firstWorkloadMs) {
        SampleRun run = new SampleRun("v" + position).in("one", position);
        for (int workload = 0; workload < WORKLOADS; workload++) {
            double p50 = workload == 0 ? firstWorkloadMs : 1;
            run.rounds(
                    "w" + workload,
                    DoubleStream.generate(() -> p50 * Math.exp(0.03 * random.nextGaussian()))
                            .limit(ROUNDS)
                            .toArray());
        }
        return run.build();
    }
}
