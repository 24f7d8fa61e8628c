package org.permbench.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** What a run leaves behind. */
public record Output(
        Optional<String> tag,
        Optional<Path> out,
        boolean keep,
        boolean log,
        Optional<Duration> progress,
        boolean perCommand) {
    static Output read(Entries entries) {
        return new Output(
                entries.optional(Setting.TAG, text -> text),
                entries.optional(Setting.OUT, Quantities::path),
                entries.flag(Setting.KEEP),
                entries.flag(Setting.LOG),
                entries.optional(Setting.PROGRESS, Quantities::positiveTime),
                entries.flag(Setting.REPORT_PER_COMMAND));
    }
}
