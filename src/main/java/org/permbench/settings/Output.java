package org.permbench.settings;

import java.nio.file.Path;
import java.util.Optional;

/** What a run leaves behind. */
public record Output(Optional<String> tag, Optional<Path> out, boolean keep) {
    static Output read(Entries entries) {
        return new Output(
                entries.optional(Setting.TAG, text -> text),
                entries.optional(Setting.OUT, Quantities::path),
                entries.flag(Setting.KEEP));
    }
}
