package org.permbench.suite;

import java.util.List;
import org.permbench.input.ConfigNode;
import org.permbench.input.SourceFile;

/** What goes into a new database before the first phase, in this order. {@code impl} replaces the first two. */
public record Installation(
        List<String> extensions, List<SourceFile> engine, List<SourceFile> setup, List<SourceFile> prepare) {
    static final Installation NONE = new Installation(List.of(), List.of(), List.of(), List.of());

    static Installation read(ConfigNode suite, SuiteFiles files) {
        return new Installation(
                suite.texts("extensions"),
                files.untouched(suite.list("engine")),
                files.untouched(suite.list("setup")),
                files.sql(suite.list("prepare")));
    }
}
