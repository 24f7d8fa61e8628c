package org.permbench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.DelimitedFile;
import org.permbench.input.SourceFile;

class CsvFeederTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_id,name\n1,O'Brien\n#2,\"a, b\"\n",
                "User ID;NAME\n1;O'Brien\n#2;a, b",
                "user_id\tname\n1\tO'Brien\n#2\ta, b\n",
                "user_id|name\n1|O'Brien\n#2|a, b\n",
                "sep=;\nuser_id;name\n1;O'Brien\n#2;a, b\n",
                "\n,\n# Exported users\n user_id ,\tname \n\n 1 , O'Brien \n,\n  \n#2, \"a, b\" \n\n",
                "\"user_id\",\"name\",,\n\"1\",\"O'Brien\",,\n\"#2\",\"a, b\",,\n"
            })
    void theSameTableHoweverItIsSaved(String text) {
        assertThat(read(text))
                .isEqualTo(new Feeder.Rows(
                        "f.csv", List.of("user_id", "name"), List.of(List.of("1", "O'Brien"), List.of("#2", "a, b"))));
    }

    @Test
    void aHeaderTakesTheScriptsSpelling() {
        assertThat(read("ORGID,Expect\n1,\n").columns()).containsExactly("orgId", "expect");
    }

    @Test
    void quotesKeepSpacesAndLineBreaks() {
        assertThat(read("name,expect\n\" a\n\"\"b\"\" \",\n").rows()).containsExactly(List.of(" a\n\"b\" ", ""));
    }

    @Test
    void whatIsAmbiguousNamesItsLine() {
        assertThatThrownBy(() -> read("a,b\n\"x\ny\",1\n\n1,2,3\n")).hasMessageStartingWith("f.csv:5: this row has 3");
        assertThatThrownBy(() -> read("a,b\n1,2\n\"3,4\n")).hasMessageStartingWith("f.csv:3: a quoted cell");
        assertThatThrownBy(() -> read("Users\na,b\n1,2\n")).hasMessageContainingAll("f.csv:2:", "title");
        assertThatThrownBy(() -> read("1,2\n3,4\n")).hasMessageContainingAll("f.csv:1:", "must name the columns");
        assertThatThrownBy(() -> read("a,A\n1,2\n")).hasMessage("f.csv:1: two columns are named a.");
        assertThatThrownBy(() -> read("a,b\n1,2\na,b\n")).hasMessageStartingWith("f.csv:3: the header is repeated");
        assertThatThrownBy(() -> read("a,b\n")).hasMessageContaining("at least one row");
    }

    @Test
    void rowsAreLimited() {
        String full = "a\n" + "1\n".repeat(DelimitedFile.MAX_ROWS);

        assertThat(read(full).rows()).hasSize(DelimitedFile.MAX_ROWS);
        assertThatThrownBy(() -> read(full + "1\n")).hasMessageContaining("limit of 1000000 rows");
    }

    private static Feeder.Rows read(String text) {
        return CsvFeeder.read(new SourceFile(Path.of("f.csv"), "f.csv", text), "select :user_id, :name, :orgId");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aLineBreakInACellArrivesAsItWasSaved(String rowEnd, @TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("f.csv"), String.join(rowEnd, "# Title", "sep=;", "name;n", "\"a\r\nb\rc\nd\";1", ""));
        Files.writeString(folder.resolve("s.sql"), "select :name, :n;");
        Files.writeString(
                folder.resolve("suite.conf"),
                "phases = [{ name = p, workloads = [{ name = w, script = s.sql, feeder = f.csv }] }]");

        Feeder feeder =
                Suite.load(folder).phases().get(0).workloads().get(0).feeder().orElseThrow();

        assertThat(((Feeder.Rows) feeder).rows()).containsExactly(List.of("a\r\nb\rc\nd", "1"));
    }
}
