package org.permbench.suite;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.permbench.input.ConfigNode;
import org.permbench.input.SourceFile;
import org.permbench.script.Script;

/** Reads the files that a suite names, each once. A file that cannot be read is reported where it is named. */
final class SuiteFiles {
    private final Map<Path, SourceFile> files = new LinkedHashMap<>();

    SuiteFiles(ConfigNode suite) {
        suite.files().forEach(file -> files.put(file.path(), file));
    }

    List<SourceFile> all() {
        return List.copyOf(files.values());
    }

    SourceFile file(ConfigNode name) {
        return name.located(() -> files.computeIfAbsent(name.path(), SourceFile::read));
    }

    List<SourceFile> sql(List<ConfigNode> filesOrFolders) {
        return expand(filesOrFolders, SourceFile::read);
    }

    List<SourceFile> untouched(List<ConfigNode> filesOrFolders) {
        return expand(filesOrFolders, SourceFile::readUntouched);
    }

    Script script(ConfigNode name) {
        SourceFile file = file(name);
        return Script.parse(file.name(), file.text());
    }

    /** A feeder for this script. */
    Feeder feeder(ConfigNode name, SourceFile script) {
        String lowerCase = name.text().toLowerCase(Locale.ROOT);
        if (lowerCase.endsWith(".sql")) {
            return new Feeder.Query(file(name));
        }
        if (lowerCase.matches("(?s).*\\.(csv|tsv|txt)")) {
            return CsvFeeder.read(
                    name.located(() -> files.computeIfAbsent(name.path(), SourceFile::readUntouched)), script.text());
        }
        throw name.error("a feeder is a .sql query or a .csv file, not \"" + name.text() + "\".");
    }

    private List<SourceFile> expand(List<ConfigNode> names, Function<Path, SourceFile> reader) {
        return names.stream()
                .flatMap(name -> name
                        .located(() -> SourceFile.expand(name.path()).stream()
                                .map(path -> files.computeIfAbsent(path, reader))
                                .toList())
                        .stream())
                .toList();
    }
}
