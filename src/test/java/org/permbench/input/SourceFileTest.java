package org.permbench.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndLineEndsDoNotCount(String encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("a b.sql"), "\uFEFFselect 'é';\r\n\r", Charset.forName(encoding));

        assertThat(SourceFile.read(file).text()).isEqualTo("select 'é';\n\n");
        assertThat(SourceFile.readUntouched(file).text()).isEqualTo("select 'é';\r\n\r");
    }

    @Test
    void anotherEncodingIsRefusedWhereItShows() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin.sql"), "select 1;\nselect 'é';", ISO_8859_1);
        Path unmarked = Files.writeString(folder.resolve("wide.sql"), "select 1;", UTF_16LE);
        Path archive = Files.writeString(folder.resolve("dump.sql"), "PGDMP\1\0");

        assertThatThrownBy(() -> SourceFile.read(latin)).hasMessageContainingAll("latin.sql:2:", "0xE9", "as UTF-8");
        assertThatThrownBy(() -> SourceFile.read(unmarked)).hasMessageContainingAll("wide.sql:1:", "UTF-16");
        assertThatThrownBy(() -> SourceFile.read(archive)).hasMessageContaining("--format=plain");
    }

    @Test
    void aFileBeyondTheLimitIsRefused() throws IOException {
        Path file = folder.resolve("huge.sql");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(4L << 30);
        }

        assertThatThrownBy(() -> SourceFile.read(file)).hasMessageContaining("limit of 128 MB");
    }

    @Test
    void aMissingFileGetsASuggestion() throws IOException {
        Files.writeString(folder.resolve("page.sql"), "");

        assertThatThrownBy(() -> SourceFile.read(folder.resolve("Pages.sql")))
                .isInstanceOf(SetupException.class)
                .hasMessageEndingWith("Pages.sql: no such file. Did you mean \"page.sql\"?");
    }

    @Test
    void theHashIsSha256() throws IOException {
        assertThat(SourceFile.read(Files.writeString(folder.resolve("a"), "abc"))
                        .sha256())
                .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }
}
