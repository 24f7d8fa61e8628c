package org.permbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Settings;
import picocli.CommandLine;

/** The command, as far as it goes without a load. */
class CommandLineTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void pgbenchsFlagsAreSettings() {
        Settings settings = parse("-n -f pom.xml@9 -fLICENSE -c8 -j 8 --time=3 -R 100 -M prepared -s 10"
                + " -D a=x=y --define b=${HOME} --max-tries 4 --random-seed=7 -l -r -P 5");

        assertThat(settings.describe())
                .containsAllEntriesOf(Map.of(
                        "file",
                        "pom.xml@9,LICENSE",
                        "clients",
                        "8",
                        "duration",
                        "3",
                        "rate",
                        "100",
                        "protocol",
                        "prepared",
                        "max-tries",
                        "4",
                        "log",
                        "true",
                        "report-per-command",
                        "true",
                        "progress",
                        "5",
                        "seed",
                        "7"));
        assertThat(settings.subjects().variables()).isEqualTo(Map.of("scale", "10", "a", "x=y", "b", "${HOME}"));
        assertThat(settings.subjects().scales()).isEmpty();
    }

    @Test
    void thePublishedHarnesssFlagsAreSettings(@TempDir Path folder) throws IOException {
        Path impl = Files.writeString(folder.resolve("b-closure.sql"), "");
        Settings settings = parse("--scale medium --check --external --tag x --impl " + impl);

        assertThat(settings.subjects().scales()).containsExactly("medium");
        assertThat(settings.subjects().designs()).containsExactly("b");
        assertThat(settings.servers()).containsExactly(new ServerSpec.External(null));
        assertThat(parse("--design e --impl " + impl).subjects().designs()).containsExactly("e");
        assertThat(parse("--design none").subjects().only()).hasSize(5).startsWith("rbac_check");
    }

    @Test
    void flagsAndFamiliesHaveSeveralSpellings() {
        Settings settings = parse("--keep examples --no-check --diagnose false --dry-run --var.a -1 --var.b=2"
                + " --set.auto_explain.log_analyze on --set jit=off");

        assertThat(settings.subjects().suites())
                .containsExactly(Path.of("examples").toAbsolutePath());
        assertThat(List.of(
                        settings.output().keep(), settings.gates().enforce(), settings.diagnose(), settings.dryRun()))
                .containsExactly(true, false, false, true);
        assertThat(settings.subjects().variables()).isEqualTo(Map.of("a", "-1", "b", "2"));
        assertThat(settings.serverSettings()).isEqualTo(Map.of("auto_explain.log_analyze", "on", "jit", "off"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "report", "compare", "calibrate", "init", "validate", "list"})
    void everyCommandHasHelpWithExamples(String command) {
        assertThat(execute(command, "--help")).isZero();
        assertThat(out.toString())
                .contains("Examples:", "  permbench " + command + " ")
                .doesNotContain("${", "%%");
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rnu                                           | Did you mean "run"?
            run --durration 3                             | Did you mean "--duration"?
            run --clients                                 | Missing required parameter
            run -D docs                                   | --var needs NAME=VALUE
            run --external --server local                 | --external does not go with
            validate --scale smal                         | Did you mean "small"?
            validate src                                  | has no suite.conf
            init target/unused --template superbase       | Did you mean "supabase"?
            init pom.xml                                  | is a file
            list z                                        | unknown design "z"
            report gone                                   | no such file
            report pom.xml                                | --out DIR
            compare pom.xml                               | Missing required parameter
            run postgres://me:hunter2@localhost/db        | goes after --url
            run --uri=postgres://me:hunter2@localhost/db  | Did you mean "--url"?
            list d postgres://me:hunter2@localhost/db     | unexpected argument
            """)
    void badUsageIsOneLineAndExitTwo(String arguments, String message) {
        assertThat(execute(arguments.split(" "))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(message).doesNotContain("hunter2");
    }

    @Test
    void initOverwritesNothing(@TempDir Path folder) throws IOException {
        Path mine = Files.writeString(folder.resolve("seed.sql"), "mine");

        assertThat(execute("init", folder.toString())).isEqualTo(2);
        assertThat(err.toString()).contains("seed.sql exists already");
        assertThat(mine).hasContent("mine");
        assertThat(folder.resolve("budgets.tsv")).doesNotExist();
    }

    @Test
    void listShowsDesignsAndThenWorkloadsWithBudgets() {
        assertThat(execute("list")).isZero();
        assertThat(execute("list", "examples/tenants")).isZero();
        assertThat(out.toString())
                .containsPattern("(?m)^d +\\w")
                .containsPattern("find_customer +p95 budget in ms: small 10, large 10")
                .contains("invoices=20000", "a mix of overdue_invoices@6");
    }

    @Test
    void scriptsAreValidatedWithoutAUrl(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.sql"), "select 1;\n");
        Path bad = Files.writeString(folder.resolve("bad.sql"), "select 1;\n\\set a 1 +\n");

        assertThat(execute("validate", "-f", good.toString())).isZero();
        assertThat(execute("validate", "-f", bad.toString())).isEqualTo(2);
        assertThat(err.toString()).contains("bad.sql:2:");
    }

    private int execute(String... arguments) {
        CommandLine line = Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
        return Main.execute(line, arguments);
    }

    private static Settings parse(String arguments) {
        CommandLine line = Main.commandLine();
        List<String> normal = SettingOptions.normalize(List.of(("run " + arguments).split(" ")));
        line.parseArgs(normal.toArray(String[]::new));
        return line.getSubcommands().get("run").<RunCommand>getCommand().settings(Map.of());
    }

    @Test
    void initRefusesBadUsageBeforeItStartsAServerOrWrites(@TempDir Path folder) throws IOException {
        String bench = folder.resolve("bench").toString();
        assertThat(execute("init", bench, "--from", "gone")).isEqualTo(2);
        assertThat(execute("init", bench, "--from", "pom.xml", "--identity", "tenant"))
                .isEqualTo(2);
        assertThat(execute("init", bench, "--from", "postgres://me:secret@db/shop", "--from", "pom.xml"))
                .isEqualTo(2);
        assertThat(execute("init", bench, "--role", "app")).isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
        Files.writeString(folder.resolve("suite.conf"), "mine");
        assertThat(execute("init", folder.toString(), "--from", "examples/tutorial/migrations"))
                .isEqualTo(2);

        assertThat(err.toString())
                .contains(
                        "no file or folder gone",
                        "a setting such as app.tenant_id",
                        "give it alone",
                        "Name it with --from",
                        "overwrites nothing")
                .doesNotContain("secret");
    }

    @Test
    void validateListsTheSetUpAndTriesItOnRequest(@TempDir Path folder) throws IOException {
        assertThat(execute("init", folder.toString(), "--template", "supabase")).isZero();
        Files.writeString(folder.resolve("migrations/002_bad.sql"), "select 1;\nselect * from gone;");
        Files.writeString(folder.resolve("migrations/002_bad_down.sql"), "");

        assertThat(execute("validate", folder.toString())).isZero();
        assertThat(out.toString())
                .containsSubsequence("1  001_todos.sql", "2  002_bad.sql", "Left out: 002_bad_down.sql");
        assertThat(execute("validate", folder.toString(), "--install")).isEqualTo(2);
        assertThat(err.toString()).contains("002_bad.sql:2: relation \"gone\" does not exist", "comes first in setup");
    }

    @Test
    void reportPublishesAResultWithoutWritingBesideIt(@TempDir Path folder) throws IOException {
        assertThat(execute("report", "src/test/resources/results/format-1.json", "--published", folder.toString()))
                .isZero();
        assertThat(folder.toFile().list()).singleElement().asString().endsWith("-permbench.json");
        assertThat(out.toString()).startsWith("Wrote ");
    }

    @Test
    void anEmptyFileInAFolderIsLeftOutOfItsReport(@TempDir Path folder) throws IOException {
        Files.copy(Path.of("src/test/resources/results/format-1.json"), folder.resolve("whole.json"));
        Files.createFile(folder.resolve("reserved.json"));

        assertThat(execute("report", folder.toString())).isZero();
        assertThat(out.toString()).contains("reserved.json is empty, and is left out", "rbac_check");
    }
}
