package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.plan.Plan;
import org.permbench.report.Reports;
import org.permbench.result.Counts;
import org.permbench.result.StepResult;
import org.permbench.settings.Settings;

/** Variants that take turns in slices. No test here depends on the host's speed: the differences are sleeps. */
class SlicesTest {
    @TempDir
    Path folder;

    private String suite;

    @BeforeEach
    void writeSuite() throws IOException {
        suite = TestRun.suite(
                folder,
                "suite.conf",
                """
                phases = [{
                  name = all
                  seed = [seed.sql]
                  workloads = [
                    { name = double, script = double.sql, feeder = numbers.sql }
                    { name = stamp, script = stamp.sql }
                  ]
                  mixes = [{ name = both, on-request = true, workloads = [{ name = double, weight = 3 }, { name = stamp }] }]
                }]
                """,
                "seed.sql",
                "create table stamps (during tstzrange, pid int); create function twice(i int) returns int return 2 * i;",
                "numbers.sql",
                "select i, 2 * i as expect from generate_series(1, 50) as i",
                "double.sql",
                "select twice(:i);",
                "stamp.sql",
                "\\set expect_rows 1\ninsert into stamps select tstzrange(now(), clock_timestamp()), pg_backend_pid();");
    }

    @Test
    void oneRoundGivesAVerdictThatTheResultFilesRepeat() throws IOException {
        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "patch=none," + sleeping("slow", 0.005),
                "duration=0.4",
                "clients=2",
                "check=true");

        assertThat(run.exitCode()).as(run.console()).isEqualTo(1);
        assertThat(run.steps()).extracting(step -> step.detail().compare()).containsExactly("slices", "slices");
        assertThat(run.steps().get(0).detail().slices().blocks())
                .hasSameSizeAs(run.steps().get(1).detail().slices().blocks());
        String written = Files.readString(run.out().resolve("comparisons.csv"));
        assertThat(written.lines())
                .hasSize(2)
                .first()
                .isEqualTo(
                        "workload,clients,rate,reference,variant,verdict,p50_ratio,p50_low,p50_high,p95_ratio,p95_low,p95_high,tps_ratio,tps_low,tps_high");
        assertThat(written).containsPattern("\ndouble,2,,unpatched,slow.sql,slower(,[\\d.]+){9}\n");
        Reports.write(folder.resolve("again"), run.results(), List.of());
        assertThat(folder.resolve("again/comparisons.csv")).hasContent(written);
    }

    @Test
    void noTransactionOfOneVariantOverlapsOneOfAnother() throws IOException {
        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "patch=none," + sleeping("slow", 0.03),
                "duration=0.3",
                "clients=3",
                "log=true");

        List<List<long[]>> spans = new ArrayList<>();
        try (Stream<Path> files = Files.list(run.out())) {
            for (Path log :
                    files.filter(file -> file.toString().endsWith(".log")).toList()) {
                spans.add(Files.readAllLines(log).stream()
                        .map(line -> line.split(" "))
                        .map(fields -> {
                            long logged = Long.parseLong(fields[4]) * 1_000_000 + Long.parseLong(fields[5]);
                            return new long[] {logged - Long.parseLong(fields[2]), logged};
                        })
                        .toList());
            }
        }
        assertThat(spans)
                .extracting(each -> (long) each.size())
                .containsExactlyInAnyOrderElementsOf(run.steps().stream()
                        .map(step -> step.counts().transactions())
                        .toList());
        assertThat(spans.get(0))
                .noneMatch(one -> spans.get(1).stream().anyMatch(other -> one[0] < other[1] && other[0] < one[1]));
    }

    @Test
    void aCountOfTransactionsStaysExactInAMixOnThreeProtocols() {
        TestRun run = TestRun.of(
                folder, suite, "only=both", "protocol=simple,prepared,pipeline", "transactions=23", "clients=2");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results()).hasSize(3).allSatisfy(result -> {
            assertThat(result.workloads().stream()
                            .mapToLong(step -> step.counts().transactions())
                            .sum())
                    .isEqualTo(46);
            assertThat(result.workloads())
                    .allSatisfy(
                            step -> assertThat(step.detail().slices().blocks()).hasSize(4));
        });
    }

    @Test
    void aWrongOrStuckVariantStopsNoOther() throws IOException {
        Path wrong = Files.writeString(
                folder.resolve("wrong.sql"),
                "create or replace function twice(i int) returns int return 2 * i + (i = 7)::int;");
        Path stuck = Files.writeString(
                folder.resolve("stuck.sql"),
                "create or replace function twice(i int) returns int return (select 2 * i from pg_sleep(case i when 30 then 60 else 0 end));");

        TestRun run = TestRun.of(
                folder,
                suite,
                "only=double",
                "patch=none," + wrong + "," + stuck,
                "transactions=50",
                "draw=sequence",
                "timeout=1.5");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.steps())
                .extracting(StepResult::counts)
                .containsExactly(new Counts(50, 0, 0, 0, 0), new Counts(49, 0, 1, 0, 0), new Counts(29, 0, 0, 1, 0));
        assertThat(run.results())
                .extracting(result -> result.state().complete())
                .containsExactly(true, true, false);
    }

    @Test
    void aPrecisionThatOneRoundCannotReachIsGivenUpInWords() throws IOException {
        TestRun run = TestRun.of(
                folder, suite, "only=double", "patch=none," + sleeping("same", 0), "duration=0.05", "precision=0.5%");

        assertThat(run.console()).containsPattern("gave up on a precision of 0.5%.*rounds=11 or more");
        assertThat(run.steps().get(0).detail().slices().blocks().size()).isGreaterThan(5);
    }

    @Test
    void wholeStepsRemainForOpenLoopsAndOnRequest() {
        Function<String, Plan> plan = setting -> Plan.of(Settings.load(
                Map.of("protocol", "simple,prepared", "only", "rbac_check"),
                Map.of(setting.split("=")[0], setting.split("=")[1])));

        assertThat(plan.apply("clients=1,8").slicedGroups()).hasSize(2).allMatch(group -> group.size() == 2);
        assertThat(plan.apply("scale=small,medium").slicedGroups()).hasSize(2).allMatch(group -> group.size() == 2);
        assertThat(plan.apply("compare=steps").slicedGroups()).isEmpty();
        assertThat(plan.apply("rate=100").slicedGroups()).isEmpty();
        assertThatThrownBy(() -> Plan.of(Settings.load(Map.of(), Map.of("precision", "2%"))))
                .hasMessageContaining("two or more variants");
    }

    private Path sleeping(String name, double seconds) throws IOException {
        return Files.writeString(
                folder.resolve(name + ".sql"),
                "create or replace function twice(i int) returns int return (select 2 * i from pg_sleep(" + seconds
                        + "));");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withAClientForEachCpuItsBackendsAreKeptOnOne(boolean pin) throws IOException {
        int cpus = Runtime.getRuntime().availableProcessors();
        assumeTrue(
                OS.LINUX.isCurrentOs()
                        && cpus > 1
                        && cpus <= 16
                        && new BigInteger(
                                                Files.readString(Path.of("/proc/self/status"))
                                                        .replaceFirst("(?s).*Cpus_allowed:\\s*(\\S+).*", "$1")
                                                        .replace(",", ""),
                                                16)
                                        .bitCount()
                                == cpus,
                "needs Linux, and no CPU quota");
        String suite = TestRun.suite(
                folder,
                "suite.conf",
                "phases = [{ name = p, workloads = [{ name = w, script = w.sql }] }]",
                "w.sql",
                "\\set expect " + (pin ? 1 : 0)
                        + "\nselect (pg_read_file('/proc/self/status') ~ 'Cpus_allowed_list:\\s*\\d+\\n')::int;");

        TestRun run = TestRun.of(folder, suite, "patch=none,none", "clients=" + cpus, "pin=" + pin);

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps())
                .hasSize(2)
                .allMatch(step -> step.detail().slices().pinned() == pin);
        assertThat(run.console().contains("was pinned")).isEqualTo(pin);
    }
}
