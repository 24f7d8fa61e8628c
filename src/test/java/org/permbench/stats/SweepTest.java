package org.permbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.permbench.result.SampleRun;
import org.permbench.result.Status;
import org.permbench.result.StepKey;

class SweepTest {

    @Test
    void findsThePeakTheKneeAndTheMostClientsWithinBudget() {
        SampleRun run = new SampleRun("d");
        // 1,000, 1,667, 1,905, 2,000 and 1,600 tps, with a p95 of 2, 2.4, 4.2, 8 and 20 ms.
        Map.of(1, 1.0, 2, 1.2, 4, 2.1, 8, 4.0, 16, 10.0)
                .forEach((clients, p50) -> run.add(SampleRun.plain(SampleRun.key("w", 1, clients), p50, 2.5)));

        Sweep sweep = Sweep.of(only(run.rounds("alone", 1))).get(0);

        assertThat(sweep.peak().load().clients()).isEqualTo(8);
        assertThat(sweep.knee().orElseThrow().load().clients()).isEqualTo(4);
        assertThat(sweep.mostWithinBudget().orElseThrow().load().clients()).isEqualTo(2);
        assertThat(Sweep.of(only(run))).hasSize(1);
    }

    @Test
    void aSweepThatStillRisesAtItsLastPointHasNoKnee() {
        SampleRun run = new SampleRun("d");
        // 1,000, 1,818 and 2,000 tps.
        Map.of(1, 1.0, 2, 1.1, 4, 2.0)
                .forEach((clients, p50) -> run.add(SampleRun.plain(SampleRun.key("w", 1, clients), p50, 2.5)));

        assertThat(Sweep.of(only(run)).get(0).knee()).isEmpty();
    }

    @Test
    void highestRateOfAMixIsOneAtWhichAllItsWorkloadsHeld() {
        SampleRun run = new SampleRun("d");
        for (double rate : new double[] {100, 400, 200}) {
            run.add(SampleRun.plain(new StepKey("read", "rbac", "mixed", 1, 4, rate, true), 1, 5.0));
            run.add(SampleRun.plain(new StepKey("write", "rbac", "mixed", 1, 4, rate, true), rate / 100, 5.0));
            run.add(SampleRun.plain(new StepKey("slow", "rbac", null, 1, 4, rate, true), 9, 5.0));
            run.add(SampleRun.plain(new StepKey("fast", "rbac", null, 1, 4, rate, true), 1, 5.0));
        }

        assertThat(HighestRate.of(only(run)))
                .containsExactly(
                        new HighestRate("mixed", 4, 200, true),
                        new HighestRate("slow", 4, 0, true),
                        new HighestRate("fast", 4, 400, false));
    }

    @Test
    void figuresAreMediansButTheStatusIsTheWorst() {
        Series series =
                only(new SampleRun("d").rounds("w", 9, 1, 2, 3)).series().get(0);

        assertThat(series.p50Ms()).isEqualTo(2.5);
        assertThat(series.status()).isEqualTo(Status.OVER);
    }

    private static VariantRun only(SampleRun run) {
        return VariantRun.of(List.of(run.build())).get(0);
    }
}
