package org.permbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.RunState;
import org.permbench.result.SampleRun;
import org.permbench.verdict.RunVerdict;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** With {@code -Dgolden.update=true}, the golden files are written anew. */
@Isolated("changes the default locale")
class OutputsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");
    private static final List<String> TEXTS =
            List.of("console.txt", "summary.md", "junit.xml", "results.csv", "comparisons.csv");

    @TempDir
    Path out;

    @Test
    void textOutputsMatchTheirGoldenFiles() throws IOException {
        write(out, Studies.everything());

        for (String name : TEXTS) {
            if (Boolean.getBoolean("golden.update")) {
                Files.copy(out.resolve(name), GOLDEN.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
            assertThat(out.resolve(name)).hasSameTextualContentAs(GOLDEN.resolve(name));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void everyFileIsTheSameInAnotherLocale(String tag) throws IOException {
        write(out.resolve("here"), Studies.everything());
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            write(out.resolve("there"), Studies.everything());
        } finally {
            Locale.setDefault(before);
        }

        assertThat(out.resolve("there").toFile().listFiles())
                .hasSize(8)
                .allSatisfy(file -> assertThat(file)
                        .hasSameBinaryContentAs(
                                out.resolve("here").resolve(file.getName()).toFile()));
    }

    @Test
    void markupInNamesStaysText() throws Exception {
        write(out, Studies.named(Studies.HOSTILE));

        assertThat(out.resolve("console.txt")).content().contains(Studies.HOSTILE);
        assertThat(out.resolve("index.html")).content().doesNotContain("</script><b>");
        assertThat(out.resolve("summary.md"))
                .content()
                .contains("| &lt;/script&gt;&lt;b&gt;\\|=1 |")
                .doesNotContain("<b>", "</script>");
        assertThat(((Element) junit().getElementsByTagName("testcase").item(1)).getAttribute("name"))
                .isEqualTo(Studies.HOSTILE + ", 1 client");
        assertThat(csv().get(0).get("name")).isEqualTo(Studies.HOSTILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "=\"a,b\""})
    void spreadsheetsGetNoFormula(String name) throws IOException {
        write(out, Studies.named(name));

        assertThat(csv().get(0).toMap()).containsEntry("name", "'" + name).containsEntry("tag", "'" + name);
    }

    @Test
    void controlCharactersReachNoOutput() throws Exception {
        write(out, Studies.named("a\u001b[2J\u0000\nb\ud800"));

        assertThat(junit().getElementsByTagName("failure").getLength()).isPositive();
        for (String name : TEXTS) {
            assertThat(out.resolve(name)).content().contains("2J? b?").doesNotContain("\u001b", "\u0000");
        }
    }

    @Test
    void junitHasOneFailureForEachReason() throws Exception {
        RunVerdict outcome = Reports.write(out, Studies.everything(), List.of());

        assertThat(outcome.reasons()).hasSize(2);
        assertThat(junit().getElementsByTagName("failure").getLength()).isEqualTo(2);
        assertThat(junit().getDocumentElement().getAttribute("failures")).isEqualTo("2");
    }

    @Test
    void everyOutputSaysThatGatlingGotOnlyAShare() throws IOException {
        write(out, Studies.everything());

        for (String name : List.of("console.txt", "summary.md", "junit.xml", "index.html")) {
            assertThat(out.resolve(name)).content().contains("12.5% of the samples");
        }
        assertThat(csv().get(0).get("gatling_share")).isEqualTo("0.125");
    }

    @Test
    void reportsOnAVariantThatNeverStartedAndOnPublishedResults() {
        RunState failed = new RunState(false, new RunState.Failure("no server", true), List.of(), null, 1);
        List<RunResult> results =
                new ArrayList<>(List.of(new SampleRun("d").state(failed).build()));
        results.addAll(ResultFiles.read(Path.of("src/test/resources/results/published.json")));

        assertThat(Reports.write(out, results, List.of()).exitCode()).isEqualTo(2);
        assertThat(out.resolve("index.html")).content().contains("d is incomplete: no server", "8d25a1e0");
    }

    /** Goes through result files, as a report made on demand does. */
    private static void write(Path dir, List<RunResult> results) throws IOException {
        results.forEach(result -> ResultFiles.write(dir, result));
        Files.writeString(
                dir.resolve("console.txt"),
                Reports.write(dir, ResultFiles.read(dir), List.of()).console());
    }

    private Document junit() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(out.resolve("junit.xml").toFile());
    }

    private List<CSVRecord> csv() throws IOException {
        return CSVParser.parse(
                        Files.readString(out.resolve("results.csv")),
                        CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords();
    }
}
