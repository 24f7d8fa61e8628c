package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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

    /** Each row waits for the other, and the first one ends last. */
    @Test
    void theRowsOfAParallelChecksumRunAtOnceAndCountInTheFeedersOrder() throws IOException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                """
                phases = [{
                  name = all
                  seed = [seed.sql]
                  checksum { script = meet.sql, feeder = two.csv, parallel = true }
                  workloads = [{ name = one, script = one.sql }]
                }]
                """,
                "seed.sql",
                "create sequence arrived;",
                "meet.sql",
                """
                select nextval('arrived');
                do $$ begin while (select last_value from arrived) < 2 loop perform pg_sleep(0.01); end loop; end $$;
                select :n from pg_sleep(0.2 * (2 - :n));
                """,
                "two.csv",
                "n,expect\n1,1\n2,2\n",
                "one.sql",
                "select 1;");

        TestRun run = TestRun.of(folder, suite, "clients=2", "timeout=1");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results().get(0).inspections().digests())
                .singleElement()
                .extracting(Digest::actual)
                .isEqualTo("6ddb4095eb719e2a9f0a3f95677d24e0");
    }
}
