package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.Digest;

/** A checksum reads all the data, so it may outlast the timeout that binds a probe. */
class SlowChecksTest {
    @TempDir
    Path folder;

    @Test
    void aSlowChecksumFinishesAndAProbeAsSlowDoesNot() throws IOException {
        String suite = TestRun.suite(
                folder, "suite.conf", """
                phases = [{
                  name = all
                  checksum { script = slow.sql, feeder = one.csv }
                  probes = [{ name = slow_probe, script = slow.sql }]
                  workloads = [{ name = never, script = slow.sql }]
                }]
                """, "slow.sql", "select 1 from pg_sleep(2.5);", "one.csv", "expect\n1\n");

        TestRun run = TestRun.of(folder, suite, "timeout=1");

        assertThat(run.results().get(0).inspections().digests()).singleElement().matches(Digest::matches);
        assertThat(run.results().get(0).state().failure().message()).contains("slow_probe", "timeout of 1.0 s");
    }
}
