package org.permbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The templates and examples under the packaged command, in a folder far from the checkout. */
class OwnSuitesIT {
    private static final Path COMMAND = Path.of(System.getProperty("permbench.command"));
    private static final Path EXAMPLES = COMMAND.getParent().resolveSibling("examples");

    @TempDir
    Path folder;

    @Test
    void aNewSuiteRunsAndAWrongRewriteFailsIt() throws Exception {
        permbench(0, "init", "my suite");
        assertThat(permbench(0, "validate", "my suite")).contains("Valid.");
        Files.writeString(
                folder.resolve("wrong.sql"), "create policy hide on notes as restrictive using (id % 7 <> 0);");

        String console = run(1, "my suite", "--patch", "none,wrong.sql");

        assertThat(console).contains("expected");
        assertThat(steps()).extracting(step -> step.get("wrong").asLong() > 0).containsExactlyInAnyOrder(false, true);
    }

    /** One command runs all three, as starting it costs more than any of them. */
    @Tag("slow")
    @Test
    void aSupabaseProjectADumpAndTheOpenFgaExampleHold() throws Exception {
        permbench(0, "init", "project", "--template", "supabase");
        Files.copy(fixture("supabase-project.sql"), folder.resolve("project/migrations/002_project.sql"));
        permbench(0, "init", "dump");
        Files.delete(folder.resolve("dump/migrations/001_notes.sql"));
        Files.copy(fixture("pg-dump.sql"), folder.resolve("dump/migrations/dump.sql"));
        Files.writeString(folder.resolve("dump/seed.sql"), "grant select on notes to :\"role\";");
        Files.writeString(folder.resolve("dump/users.csv"), "user_id;expect\r\n1;1,3\r\n2;2\r\n");
        Path conf = folder.resolve("dump/suite.conf");
        Files.writeString(conf, Files.readString(conf).replace("users.sql", "users.csv"));

        run(0, "project", "dump", EXAMPLES.resolve("openfga").toString());

        assertEveryAnswerWasRight("page", "queue_check", "queue_list", "ticket_page");
        assertThat(steps())
                .filteredOn(step -> step.get("name").asText().equals("page"))
                .hasSize(2);
    }

    @Tag("slow")
    @Test
    void theTenantsExampleHoldsWithPastedAndWithBoundValues() throws Exception {
        run(0, EXAMPLES.resolve("tenants").toString(), "--protocol", "simple,prepared");

        assertEveryAnswerWasRight("overdue_invoices", "find_customer", "pay_invoice", "bill_other_tenant");
    }

    @Tag("slow")
    @Test
    void theSupabaseRewriteGivesTheSameAnswersAndItsResultsCanBeReadAgain() throws Exception {
        Path suite = EXAMPLES.resolve("supabase");

        run(0, suite.toString(), "--patch", "none," + suite.resolve("rewrite.sql"), "--var.messages=2000");

        assertEveryAnswerWasRight("inbox");
        assertThat(steps()).hasSize(2);
        assertThat(permbench(0, "report", "out", "--out", "again")).contains("rewrite.sql");
        assertThat(folder.resolve("again/index.html")).isNotEmptyFile();
        assertThat(permbench(0, "compare", "out", "out")).contains("baseline");
    }

    private void assertEveryAnswerWasRight(String... workloads) throws IOException {
        assertThat(steps()).extracting(step -> step.get("name").asText()).contains(workloads);
        assertThat(steps()).allSatisfy(step -> {
            assertThat(step.get("transactions").asLong()).isPositive();
            assertThat(step.get("wrong").asLong() + step.get("errors").asLong()).isZero();
        });
        assertThat(folder.resolve("out/summary.md")).content().doesNotContain("unchecked");
    }

    private List<JsonNode> steps() throws IOException {
        List<JsonNode> steps = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            for (Path file : files.filter(f -> f.toString().endsWith(".json")).toList()) {
                new ObjectMapper().readTree(file.toFile()).get("workloads").forEach(steps::add);
            }
        }
        return steps;
    }

    private String run(int exitCode, String... arguments) throws IOException, InterruptedException {
        Stream<String> briefly = Stream.of("run -c 1 -t 100 --warmup 0 --seed 1 --no-check --out out".split(" "));
        return permbench(exitCode, Stream.concat(briefly, Stream.of(arguments)).toArray(String[]::new));
    }

    private String permbench(int exitCode, String... arguments) throws IOException, InterruptedException {
        Path log = folder.resolve("console.log");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(COMMAND.toString()), Stream.of(arguments))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroy();
        }
        String console = Files.readString(log);
        assertThat(process.exitValue()).as(console).isEqualTo(exitCode);
        return console;
    }

    private static Path fixture(String name) {
        return Path.of("src/test/resources/setups", name);
    }
}
