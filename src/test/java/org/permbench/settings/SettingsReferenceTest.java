package org.permbench.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SettingsReferenceTest {
    @Test
    void theDocsListEverySettingAsTheCodeDefinesIt() throws IOException {
        String page = Files.readString(Path.of("docs/settings.md"));
        String reference = page.substring(page.indexOf("## Reference"), page.indexOf("## Values"));

        assertThat(reference.lines().filter(line -> line.startsWith("| `")))
                .containsExactlyElementsOf(Arrays.stream(Setting.values())
                        .map(SettingsReferenceTest::row)
                        .toList());
    }

    private static String row(Setting setting) {
        String nameAndValue =
                switch (setting.form()) {
                    case ONE -> setting.key() + "` | `" + setting.label();
                    case LIST -> setting.key() + "` | `" + setting.label() + ",...";
                    case FLAG -> setting.key() + "` | `BOOL";
                    case FAMILY -> setting.key() + ".NAME` | `VALUE";
                };
        String usual = setting.defaultValue().isEmpty() ? "" : "`" + setting.defaultValue() + "`";
        return "| `" + nameAndValue + "` | " + usual + " | " + setting.meaning() + " |";
    }
}
