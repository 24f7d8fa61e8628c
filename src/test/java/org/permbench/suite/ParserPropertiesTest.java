package org.permbench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;

/** Any input gives a result or an error that names its place. */
class ParserPropertiesTest {
    @Property(seed = "1", tries = 2000)
    void tables(@ForAll("tableText") String text) {
        SourceFile file = new SourceFile(Path.of("t.csv"), "t.csv", text);

        resultOrLocatedError(() -> Budgets.parse(file));
        resultOrLocatedError(() -> {
            Feeder.Rows feeder = CsvFeeder.read(file, "");
            assertThat(feeder.rows())
                    .isNotEmpty()
                    .allMatch(row -> row.size() == feeder.columns().size());
        });
    }

    @Property(seed = "2", tries = 500)
    void aQuotedValueComesBackAsItWas(@ForAll("tableText") String value, @ForAll("separator") String separator) {
        String text = "id" + separator + "value\n1" + separator + '"' + value.replace("\"", "\"\"") + "\"\n";

        assertThat(CsvFeeder.read(new SourceFile(Path.of("t.csv"), "t.csv", text), "")
                        .rows())
                .containsExactly(List.of("1", value));
    }

    @Property(seed = "3", tries = 1000)
    void suites(@ForAll("suiteText") String text) throws IOException {
        Path folder = Files.createTempDirectory("suite");
        Path script = Files.writeString(folder.resolve("w.sql"), "select 1;");
        Path conf = Files.writeString(
                folder.resolve("suite.conf"),
                "phases = [{ name = p, workloads = [{ name = w, script = w.sql }] }]\n" + text);
        try {
            resultOrLocatedError(() -> {
                Suite suite = Suite.load(folder);
                Size size = suite.sizes(List.of(), List.of()).get(0);
                suite.server().settings(suite.variables(size.scale(), size.shape(), Map.of()));
            });
        } finally {
            for (Path path : List.of(script, conf, folder)) {
                Files.delete(path);
            }
        }
    }

    @Provide
    Arbitrary<String> separator() {
        return Arbitraries.of(",", ";", "\t", "|");
    }

    @Provide
    Arbitrary<String> tableText() {
        return Arbitraries.of(
                        ",",
                        ";",
                        "\t",
                        "|",
                        "\n",
                        "\n",
                        "\"",
                        " ",
                        "#",
                        "a",
                        "b",
                        "1",
                        "0.5",
                        "é",
                        "\u00a0",
                        "sep=",
                        "workload",
                        "p95_ms",
                        "scale",
                        "ms",
                        "-",
                        "\\",
                        "'",
                        "1e99",
                        "\u2028")
                .list()
                .ofMaxSize(25)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> suiteText() {
        Arbitrary<String> keys = Arbitraries.of(
                "role",
                "setup",
                "phases",
                "variables",
                "variables.a",
                "scales",
                "scales.s",
                "shapes.s.a",
                "derived",
                "derived.b",
                "require",
                "server",
                "server.settings.x",
                "budgets",
                "stranger",
                "database",
                "define.x");
        Arbitrary<String> values = Arbitraries.of(
                "1",
                "null",
                "\"\"",
                "w.sql",
                "[w.sql]",
                "[]",
                "{}",
                "[[]]",
                "[null]",
                "{ name = q }",
                "[{ that = 0 }]",
                "\":a\"",
                "\"1 / 0\"",
                "${define.x}",
                "${?gone}",
                "${phases}",
                "{",
                "]",
                "\"",
                "\"\\u0000\"",
                "/",
                "existing",
                "{ a = {} }",
                "{ include \"w.sql\" }",
                "{ include \"\" }");
        return keys.flatMap(key ->
                        Arbitraries.of(" = ", " += ", " ").flatMap(sign -> values.map(value -> key + sign + value)))
                .list()
                .ofMaxSize(3)
                .map(lines -> String.join("\n", lines));
    }

    private static void resultOrLocatedError(Runnable reading) {
        try {
            reading.run();
        } catch (SetupException e) {
            assertThat(e.getMessage()).containsPattern("^\\S+\\.(csv|conf|sql):[1-9]\\d*: \\S");
        }
    }
}
