package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.generate.GeneratedSuite;
import org.permbench.generate.InitRequest;
import org.permbench.generate.SuiteGenerator;
import org.permbench.result.Status;

/** From a schema to a result. */
@Tag("slow")
class GeneratedSuitesTest {
    @TempDir
    Path folder;

    @Test
    void aSupabaseProjectRunsAsItIsAndItsReportOpensWithTheCost() throws IOException {
        init("src/test/resources/schemas/owner.sql");
        TestRun run = run("only=notes,profiles_row,objects_count");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps()).hasSize(8).allSatisfy(step -> {
            assertThat(step.hasRecordedAnswers()).isTrue();
            assertThat(step.withoutPolicies()).isNotNull();
        });
        assertThat(run.step("notes_page").withoutPolicies().method())
                .isEqualTo("the rows that it returned, by their keys");
        assertThat(run.step("notes_update").withoutPolicies().method()).isEqualTo("the same statement");
        String summary = Files.readString(run.out().resolve("summary.md"));
        assertThat(summary.lines().filter(line -> line.startsWith("## "))).startsWith("## What RLS costs");
        assertThat(List.of(run.console(), summary, Files.readString(run.out().resolve("index.html"))))
                .allSatisfy(text -> assertThat(text)
                        .contains(
                                "What RLS costs",
                                "storage.objects",
                                "recorded from the first variant, and are not independent"));
        assertThat(Files.readString(run.out().resolve("junit.xml"))).contains("recorded answers");
        assertThat(Files.readAllLines(run.out().resolve("results.csv")).subList(0, 2))
                .satisfiesExactly(
                        header -> assertThat(header).endsWith(",recorded,p50_without_policies_ms"),
                        row -> assertThat(row).containsPattern(",true,[\\d.]+$"));
    }

    @Test
    void whatCannotBeTimedIsListedLeaksAreResultsAndTheRestRuns() throws IOException {
        GeneratedSuite suite = init("src/test/resources/schemas/faulty.sql");
        assertThat(String.join("\n", suite.summary()))
                .contains(
                        "public.vault: new row for relation \"vault\" violates check constraint \"vault_proof_check\"",
                        "public.vault_items: it needs rows in public.vault",
                        "public.circles, every workload: its policies fail: infinite recursion",
                        "public.puzzles, every workload: it finds no row",
                        "public.letters gets only :few rows, because some are refused: too many letters",
                        "7 workloads on 2 of 6 protected tables");
        assertThat(suite.files().entrySet().stream()
                        .filter(file -> file.getValue().contains("YOUR SQL HERE"))
                        .map(Map.Entry::getKey))
                .contains("workloads/puzzles/page.sql")
                .anyMatch(name -> name.matches("seed/\\d+-vault.sql"));

        Path configuration = folder.resolve("bench/suite.conf");
        Files.writeString(
                configuration,
                Files.readString(configuration).replace("# { name = puzzles_count", "{ name = puzzles_count"));
        TestRun run = run("rls-cost=false");
        assertThat(run.exitCode()).isOne();
        assertThat(run.console())
                .contains(
                        "Leak: As a stranger, role app (logged in as postgres) can delete rows of public.letters",
                        "list it under stranger-may-change",
                        "Rows that the schema refused, and that the seed goes without",
                        "public.all_notes, a view over public.notes",
                        "finds no row for 26 of 26 feeder rows");
        assertThat(run.step("puzzles_count").counts().transactions()).isZero();
        assertThat(run.steps())
                .filteredOn(step -> step.verdict().status() == Status.UNBUDGETED)
                .hasSize(7);
    }

    private GeneratedSuite init(String source) throws IOException {
        Path bench = folder.resolve("bench");
        GeneratedSuite suite = SuiteGenerator.generate(
                new InitRequest(bench, List.of(source), Optional.empty(), List.of(), Map.of()), line -> {});
        for (Map.Entry<String, String> file : suite.files().entrySet()) {
            Files.createDirectories(bench.resolve(file.getKey()).getParent());
            Files.writeString(bench.resolve(file.getKey()), file.getValue());
        }
        return suite;
    }

    private TestRun run(String setting) {
        return TestRun.of(folder, "suite=" + folder.resolve("bench"), "var.rows=700", "transactions=6", setting);
    }
}
