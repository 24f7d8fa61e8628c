package org.permbench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.settings.Subjects.WeightedFile;

class SuiteTest {
    private static final String PHASES = "phases = [{ name = p, workloads = [{ name = w, script = w.sql }] }]\n";
    private static final String SIZED = PHASES + """
            scales { tiny { n = 2 }, huge { n = 9 }, big { n = 5 } }
            shapes { flat { k = 1 }, default { k = 3 } }
            variables { n = 1, price = 1.50 }
            derived { share = "60 / :total", total = ":n * :k" }
            require = [{ that = ":total > 0", message = "nothing to share" }]
            server.settings { max_connections = ":total", auto_explain.log_analyze = on }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeScript() throws IOException {
        write("w.sql", "select 1;");
    }

    @Test
    void overridesWinOverSizesWhichWinOverVariables() throws IOException {
        Suite suite = load(SIZED);

        assertThat(suite.variables("tiny", "default", Map.of()))
                .isEqualTo(Map.of("n", "2", "k", "3", "price", "1.50", "total", "6", "share", "10"));
        assertThat(suite.variables("tiny", "flat", Map.of("n", "4"))).containsEntry("share", "15");
        assertThat(suite.variables("tiny", "flat", Map.of("total", "30"))).containsEntry("share", "2");
        assertThat(suite.server().settings(Map.of("total", "6")))
                .isEqualTo(Map.of("max_connections", "6", "auto_explain.log_analyze", "on"));
    }

    @Test
    void sizesDefaultToTheUsualNameOrElseTheFirst() throws IOException {
        Suite suite = load(SIZED);

        assertThat(suite.sizes(List.of(), List.of())).containsExactly(new Size("tiny", "default"));
        assertThat(suite.sizes(List.of("big", "huge-flat"), List.of("default", "flat")))
                .extracting(Size::key)
                .containsExactly("big", "big-flat", "huge-flat");
        assertThat(load(PHASES).sizes(List.of(), List.of())).containsExactly(new Size("default", "default"));
    }

    @Test
    void badSizesAndVariablesSayWhatIsWrong() throws IOException {
        Suite suite = load(SIZED);

        assertThatThrownBy(() -> suite.sizes(List.of("hug"), List.of()))
                .hasMessageContaining("unknown scale \"hug\". Did you mean \"huge\"? Known: tiny, huge, big.");
        assertThatThrownBy(() -> suite.sizes(List.of(), List.of("falt"))).hasMessageContaining("mean \"flat\"");
        assertThatThrownBy(() -> suite.variables("big", "flat", Map.of("prize", "1")))
                .hasMessageContaining("mean \"price\"");
        assertThatThrownBy(() -> suite.variables("big", "flat", Map.of("n", "0")))
                .hasMessageEndingWith("suite.conf:6: nothing to share (:total > 0, with total = 0).");
        assertThatThrownBy(() -> suite.variables("big", "flat", Map.of("n", "many")))
                .hasMessageContainingAll("suite.conf:5:", "n = many");
        assertThatThrownBy(() ->
                        load(PHASES + "derived { a = \":b\", b = \":a\" }").variables("default", "default", Map.of()))
                .hasMessageContaining("a is derived from itself");
    }

    @Test
    void aPathStartsAtTheFileThatNamesIt() throws IOException {
        write("shared/base.conf", "\uFEFFdefine.w { name = w, script = w.sql }\r\nprepare = [w.sql]\r\n");
        write("shared/w.sql", "select 2;");

        Suite suite = load("""
                include "shared/base.conf"
                prepare += w.sql
                phases = [{ name = p, workloads = [${define.w} { verify = w.sql }] }]
                """);

        assertThat(suite.phases().get(0).workloads().get(0).source().text()).isEqualTo("select 2;");
        assertThat(suite.installation().prepare())
                .extracting(SourceFile::text)
                .containsExactly("select 2;", "select 1;");
        assertThat(suite.files()).hasSize(4);
    }

    @Test
    void mixesAndProbesBuildOnWorkloads() throws IOException {
        Suite suite = load("""
                phases = [
                  { name = a, workloads = [{
                      name = w, script = w.sql, answer { column = c, ordered = no }, probes = [{ name = own }] }] }
                  { name = b, mixes = [{ name = m, order = alternate, clients = 1,
                      workloads = [{ name = w, weight = 9 }, { name = x, script = w.sql }] }] }
                ]
                """);
        Workload workload = suite.phases().get(0).workloads().get(0);
        Mix mix = suite.phases().get(1).mixes().get(0);

        assertThat(workload.probes().get(0).answer()).isEqualTo(new Answer(Optional.empty(), Optional.of("c"), false));
        assertThat(mix.members()).hasSize(2).startsWith(new Mix.Member(workload, 9));
        assertThat(mix.order()).isEqualTo(Mix.Order.ALTERNATE);
        assertThat(suite.workloadNames()).containsExactly("w", "x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            protectd = [t]                            | unknown key "protectd". Did you mean "protected"?
            setup = [gone.sql]                        | gone.sql: no such file
            include "gone.conf"                       | cannot include
            include "suite.conf"                      | includes itself
            include url("file:///gone.conf")          | not URLs
            include "file:///gone.conf"               | not URLs
            include classpath("reference.conf")       | not the class path
            role = ${define.gone}                     | Could not resolve substitution
            role = ${PATH}                            | Could not resolve substitution
            role = [a, b]                             | role needs a single value
            role = }                                  | Expecting a value
            create-role = maybe                       | neither true nor false
            create-role = true                        | needs a role
            stranger-may-read = [t]                   | unknown protected table
            database = old                            | Known: new, existing
            database = existing, setup = [w.sql]      | nothing is installed
            database = existing, platform = supabase  | Remove platform
            database = existing, phases += { name = q, vacuum = true } | Remove vacuum
            database = existing, phases += { name = q, seed = [w.sql] } | Remove seed
            platform = superbase                      | Did you mean "supabase"?
            derived.a = "1 +"                         | suite.conf:2:
            variables { "a b" = 1 }                   | no variable name
            phases = []                               | nothing to measure
            phases += { name = p }                    | "p" is used twice
            phases += { workloads = [] }              | "name" is missing
            phases += { name = q, mixes = [{ name = m, workloads = [{ name = v }] }] }          | unknown workload "v"
            phases += { name = q, workloads = [{ name = v, script = w.sql, feeder = a.xlsx }] } | a feeder is a .sql
            """)
    void aMistakeNamesItsLine(String line, String message) {
        assertThatThrownBy(() -> load(PHASES + line))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message)
                .message()
                .containsPattern(line.contains("url(") ? "suite.conf:\\d: " : "suite.conf:2: ");
    }

    @Test
    void theSuitesOwnBudgetsMustNameItsWorkloads() throws IOException {
        write("budgets.tsv", "w\t1\nother\t1\n");

        assertThatThrownBy(() -> load(PHASES + "budgets = budgets.tsv"))
                .hasMessageContaining("budgets.tsv:2: unknown workload \"other\"");
    }

    @Test
    void hugeOrDeepConfigurationIsRefused() {
        assertThatThrownBy(() -> load("a = " + "[".repeat(100_000))).hasMessageContaining("nested too deeply");
        assertThatThrownBy(() -> load("#".repeat(2 << 20))).hasMessageContaining("limit of 1 MB");
    }

    @Test
    void bareScriptsAreAWorkloadOrAMix() throws IOException {
        WeightedFile first = new WeightedFile(folder.resolve("w.sql"), 9);
        WeightedFile namesake = new WeightedFile(write("other/w.sql", "select 2;"), 1);

        assertThat(Suite.ofScripts(List.of(first)).phases().get(0).workloads()).hasSize(1);
        Suite mixed = Suite.ofScripts(List.of(first, namesake));
        assertThat(mixed.workloadNames()).containsExactly("w", "w_2");
        assertThat(mixed.phases().get(0).workloads()).isEmpty();
        assertThat(mixed.variables("default", "default", Map.of("any", "1"))).containsEntry("any", "1");
    }

    @Test
    void anUnknownDesignListsTheBundledOnes() {
        assertThatThrownBy(() -> Suite.bundled("plian")).hasMessageContaining("Did you mean \"plain\"?");
    }

    private Suite load(String conf) throws IOException {
        write("suite.conf", conf);
        return Suite.load(folder);
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
