package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.permbench.server.Observations;

/** Runs that share a machine or an output folder. */
class NeighboursIT extends OnOwnMachine {
    @Test
    void theNextRunRemovesWhatAKilledOneLeftAndSparesALiveOne() throws Exception {
        RunProcess live = machine.start("transactions=1000", "var.nap=0.5");
        RunProcess killed = machine.start().reaches("loading");
        live.reaches("loading");
        killed.destroy();
        RunProcess.assertIncomplete(killed.out);
        long orphan = killed.serverProcesses().get(0);
        assertThat(Observations.running(orphan)).isTrue();

        RunProcess next = machine.start("only=finished");
        assertThat(next.exitCode()).as(next.output()).isZero();
        assertThat(next.output())
                .contains("An earlier run left a server", "process " + live.pid(), "Both will be disturbed");
        assertThat(Observations.running(orphan)).isFalse();

        live.sql("update gate set seconds = 0");
        assertThat(live.exitCode()).as(live.output()).isZero();
        machine.assertNothingLeft();
    }

    @Test
    void aRunNeverOverwritesAnothersResults() throws Exception {
        RunProcess first = machine.start("only=finished");
        assertThat(first.exitCode()).as(first.output()).isZero();
        Map<Path, byte[]> before = new HashMap<>();
        for (Path file : RunProcess.resultFiles(first.out)) {
            before.put(file, Files.readAllBytes(file));
        }
        RunProcess second = machine.start("only=finished", "out=" + first.out);
        assertThat(second.exitCode()).as(second.output()).isZero();
        assertThat(before)
                .hasSize(1)
                .allSatisfy((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
        assertThat(RunProcess.resultFiles(first.out)).hasSize(2);
    }
}
