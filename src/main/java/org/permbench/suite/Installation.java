package org.permbench.suite;

import java.util.List;
import java.util.Optional;
import org.permbench.input.ConfigNode;
import org.permbench.input.SourceFile;
import org.permbench.migration.Migrations;
import org.permbench.platform.Platform;

/** What goes into a new database before the first phase, in this order. {@code impl} replaces extensions and engine. */
public record Installation(
        Optional<Platform> platform,
        List<String> extensions,
        List<SourceFile> engine,
        List<Migrations> setup,
        List<SourceFile> prepare) {
    static final Installation NONE = new Installation(Optional.empty(), List.of(), List.of(), List.of(), List.of());

    static Installation read(ConfigNode suite, SuiteFiles files) {
        return new Installation(
                suite.find("platform").map(node -> node.choice(Platform.class)),
                suite.texts("extensions"),
                files.untouched(suite.list("engine")),
                files.migrations(suite.list("setup")),
                files.sql(suite.list("prepare")));
    }
}
