package org.permbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GeneratorLimitTest {
    @Test
    void sharingTwoCoresWithTheServerIsNoLimit() {
        assertThat(warnings(1.0, 0, 80, 4, 2)).isEmpty();
    }

    @Test
    void waitingOnASlowNetworkIsNoLimit() {
        assertThat(warnings(0.1, 0, 98, 4, 2)).isEmpty();
    }

    @Test
    void aBusyGeneratorIsNoLimitWhileTheServerIsBusyToo() {
        assertThat(warnings(1.9, 0, 20, 64, 2)).isEmpty();
    }

    @Test
    void aBusyGeneratorThatKeepsTheServerWaitingIsTheLimit() {
        assertThat(warnings(1.8, 0, 90, 64, 2))
                .singleElement()
                .asString()
                .contains("1.8 of 2 cores", "90% of the time");
        assertThat(warnings(0.95, 0, 90, 1, 16)).singleElement().asString().contains("was the limit");
    }

    @Test
    void longPausesAreNamed() {
        assertThat(warnings(0.5, 800, 50, 4, 2)).singleElement().asString().contains("garbage collection 8%");
    }

    private static List<String> warnings(double cores, double gcMs, long waitingPercent, int clients, int processors) {
        WaitProfile waits = new WaitProfile(Map.of("Client:ClientRead", waitingPercent, "CPU", 100 - waitingPercent));
        return GeneratorLimit.warnings(new Consumption(10, cores, 0, gcMs, null), waits, clients, processors);
    }
}
