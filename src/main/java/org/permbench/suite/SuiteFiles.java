package org.permbench.suite;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.permbench.input.ConfigNode;
import org.permbench.input.SourceFile;
import org.permbench.migration.Includes;
import org.permbench.migration.Migrations;
import org.permbench.script.Script;

/** Reads the files that a suite names, each once. A file that cannot be read is reported where it is named. */
final class SuiteFiles {
    private final Map<Path, SourceFile> files = new LinkedHashMap<>();
    private final Path folder;

    SuiteFiles(ConfigNode suite) {
        folder = suite.files().get(0).path().resolveSibling("");
        suite.files().forEach(file -> files.put(file.path(), file));
    }

    List<SourceFile> all() {
        return List.copyOf(files.values());
    }

    SourceFile file(ConfigNode name) {
        return name.located(() -> files.computeIfAbsent(name.path(), SourceFile::read));
    }

    List<SourceFile> sql(List<ConfigNode> filesOrFolders) {
        return flat(find(filesOrFolders, SourceFile::read));
    }

    List<SourceFile> untouched(List<ConfigNode> filesOrFolders) {
        return flat(migrations(filesOrFolders));
    }

    List<Migrations> migrations(List<ConfigNode> filesOrFolders) {
        return find(filesOrFolders, SourceFile::readUntouched);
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

    private List<Migrations> find(List<ConfigNode> names, Function<Path, SourceFile> reader) {
        Includes includes = new Includes(folder, path -> files.computeIfAbsent(path, SourceFile::readUntouched));
        // A file that is only looked at, to tell the folder's tool, is not one of the suite's.
        Map<Path, SourceFile> seen = new HashMap<>(files);
        List<Migrations> found = names.stream()
                .map(name ->
                        name.located(() -> Migrations.find(name.path(), path -> seen.computeIfAbsent(path, reader))))
                .toList();
        for (SourceFile file : flat(found)) {
            files.putIfAbsent(file.path(), file);
            includes.of(file);
        }
        return found;
    }

    private static List<SourceFile> flat(List<Migrations> found) {
        return found.stream().flatMap(each -> each.files().stream()).toList();
    }
}
