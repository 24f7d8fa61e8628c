package org.permbench.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordFileTest {
    @Test
    void readsEntriesAsLibpqDoes(@TempDir Path folder) throws IOException {
        PasswordFile file = new PasswordFile(
                Files.writeString(
                        folder.resolve("pgpass"),
                        "\uFEFFdb:*:*:a:first\r\n\n# *:*:*:b:no\n*:5432:shop:b:x\\:y\\\\n\\t\"z :extra\n*:*:*:c:end\\\n*:*:*:*:last"));
        assertThat(Stream.of("a", "b", "c", "d").map(user -> file.find("db", 5432, "shop", user)))
                .containsExactly("first", "x:y\\nt\"z ", "end\\", "last");
    }
}
