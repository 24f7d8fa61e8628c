package org.permbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.StepDetail.Second;

class DisturbancesTest {
    @TempDir
    Path folder;

    @Test
    void aSteadyShortOrSparseWindowHasNoDrift() {
        assertThat(Disturbances.drift(timeline(1000, 1080, 950, 1020, 930, 1050, 990, 120)))
                .isEmpty();
        assertThat(Disturbances.drift(timeline(1000, 300))).isEmpty();
        assertThat(Disturbances.drift(timeline(9, 12, 10, 5, 3, 6))).isEmpty();
    }

    @Test
    void findsASlideAndAStall() {
        assertThat(Disturbances.drift(timeline(1000, 990, 950, 750, 700, 650)))
                .containsExactly("throughput drifted from 990 to 700 a second");
        assertThat(Disturbances.drift(timeline(1000, 1000, 100, 1000, 1000, 1000)))
                .containsExactly("throughput fell from 1000 to 100 in second 2");
    }

    @Test
    void atAFixedRateTheLatencyDrifts() {
        List<Second> timeline = IntStream.range(0, 6)
                .mapToObj(i -> new Second(i, 1000, 0, i < 3 ? 0.2 : 0.3, 1.0))
                .toList();
        assertThat(Disturbances.drift(timeline)).containsExactly("p50 drifted from 0.200 to 0.300 ms");
    }

    /** Ten seconds on two cores are 2000 ticks. A backend ends, and its time passes to the postmaster. */
    @Test
    void theGeneratorAndTheServerAreNotOtherLoad() throws IOException {
        HostTicks before = ticks("a", "100 0 0 0 0 0 0 0", "self (java) 10 0", "1 (postgres) 5 0", "2 (postgres) 50 0");
        HostTicks after = ticks("b", "1500 0 400 100 0 0 100 0", "self (java) 810 0", "1 (postgres) 5 1050");
        assertThat(after.since(before, true)).isEqualTo(new Consumption.Host(2, 0, 0.0));
        assertThat(flags(after.since(before, true))).isEmpty();
    }

    @Test
    void flagsStealAndOtherLoad() throws IOException {
        HostTicks before = ticks("a", "0 0 0 0 0 0 0 0", "self (java) 0 0", "1 (postgres) 1 0");
        HostTicks after =
                ticks("b", "1000 800 0 0 0 0 0 200", "self (java) 400 0", "1 (postgres) 601 0", "3 (a) b) 800 0");
        assertThat(flags(after.since(before, true)))
                .containsExactly("the hypervisor took 10% of the CPU time", "other processes used 0.8 of 2 cores");
    }

    @Test
    void whatCannotBeSeenIsNotGuessed() throws IOException {
        HostTicks before = ticks("a", "0 0 0 0 0 0 0 0", "self (java) 0 0");
        HostTicks after = ticks("b", "2000 0 0 0 0 0 0 0", "self (java) 1000 0");
        assertThat(after.since(before, true).otherCores()).isNull();
        assertThat(HostTicks.read(folder.resolve("absent"))).isNull();
    }

    /** Inside a container, the busy process that cannot be seen may be the server, in a sibling container. */
    @Test
    void loadIsOtherLoadOnlyWhereEveryProcessCanBeSeen() throws IOException {
        HostTicks before = ticks("a", "0 0 0 0 0 0 0 0", "self (java) 0 0");
        HostTicks inContainer = ticks("b", "2000 0 0 0 0 0 0 0", "self (java) 1000 0");
        HostTicks onHost = ticks("c", "2000 0 0 0 0 0 0 0", "self (java) 1000 0", "2 (kthreadd) 0 0");

        assertThat(inContainer.since(before, false).otherCores()).isNull();
        assertThat(onHost.since(before, false).otherCores()).isEqualTo(1.0);
    }

    private static List<String> flags(Consumption.Host host) {
        return Disturbances.ofHost(new Consumption(10, 0.8, 0, 0, host));
    }

    /** Each process is "pid (name) own-ticks ended-children-ticks". */
    private HostTicks ticks(String name, String cpu, String... processes) throws IOException {
        Path proc = Files.createDirectory(folder.resolve(name));
        Files.writeString(proc.resolve("stat"), "cpu  " + cpu + " 0 0\ncpu0 0\ncpu1 0\nctxt 1\n");
        for (String process : processes) {
            Path directory = Files.createDirectory(proc.resolve(process.split(" ")[0]));
            Files.writeString(
                    directory.resolve("stat"),
                    process.replaceFirst("(\\d+) (\\d+)$", "S 1 1 1 0 -1 0 0 0 0 0 $1 0 $2 0 20 0\n"));
        }
        return HostTicks.read(proc);
    }

    private static List<Second> timeline(int... transactions) {
        return IntStream.range(0, transactions.length)
                .mapToObj(i -> new Second(i, transactions[i], 0, 0.2, 0.4))
                .toList();
    }
}
