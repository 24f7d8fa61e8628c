package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.input.Folders;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.script.SqlText;

/**
 * What a file or a folder of SQL stands for.
 *
 * @param files those that run, in order
 */
public record Migrations(Path source, MigrationTool tool, List<SourceFile> files, List<LeftOut> leftOut) {
    private static final Pattern CODE =
            Pattern.compile("(?i)[VR]?[\\d_].*\\.(go|java|kt|scala|py|rb|exs|rs|php|sh|[cm]?[jt]s)");

    /**
     * A file of the folder that does not run.
     *
     * @param routine whether that goes without saying, as for a down migration
     */
    public record LeftOut(Path path, String reason, boolean routine) {}

    /** Reads the files with their own line ends. */
    public static Migrations find(Path fileOrFolder) {
        Map<Path, SourceFile> read = new HashMap<>();
        return find(fileOrFolder, path -> read.computeIfAbsent(path, SourceFile::readUntouched));
    }

    /** The reader may be asked for a file more than once. */
    public static Migrations find(Path fileOrFolder, Function<Path, SourceFile> reader) {
        Path source = fileOrFolder.toAbsolutePath().normalize();
        if (!Files.isDirectory(source)) {
            SourceFile file = reader.apply(source);
            return SqitchLayout.isPlan(source)
                    ? find(source.resolveSibling(""), reader)
                    : new Migrations(source, toolOf(file), List.of(file), List.of());
        }
        FileTree tree = FileTree.of(source);
        Layout layout = SqitchLayout.of(tree)
                .or(() -> SupabaseLayout.of(tree))
                .or(() -> DrizzleLayout.of(tree))
                .or(() -> GraphileLayout.of(tree, reader))
                .or(() -> FlywayLayout.of(tree))
                .orElseGet(() -> NamedLayout.of(tree, reader));
        if (layout.order().isEmpty()) {
            throw new SetupException(Folders.shortName(source) + ": this folder has no .sql file to run."
                    + tree.sql().stream()
                            .findFirst()
                            .map(file -> " " + Folders.shortName(file) + " is left out: " + layout.whyNot() + ".")
                            .orElse(""));
        }
        List<SourceFile> listed = layout.order().stream().map(reader).toList();
        Set<Path> included = listed.stream()
                .flatMap(file -> new Includes(source, reader).of(file).stream())
                .map(SourceFile::path)
                .collect(Collectors.toSet());
        // Files that all include each other stay, so that the circle is reported.
        boolean keepAll = layout.tool() != MigrationTool.NONE || included.containsAll(layout.order());
        List<SourceFile> files = listed.stream()
                .filter(file -> keepAll || !included.contains(file.path()))
                .toList();
        return new Migrations(source, layout.tool(), files, leftOut(tree, layout, files, included));
    }

    /** The files in order, and those that are left out, for a person to check. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>(List.of(Folders.shortName(source) + " (" + tool + "):"));
        for (int i = 0; i < files.size(); i++) {
            lines.add("%5d  %s".formatted(i + 1, shown(files.get(i).path())));
        }
        leftOut.forEach(file -> lines.add("  Left out: " + shown(file.path()) + " (" + file.reason() + ")"));
        return lines;
    }

    /** The files as the tool would send them to this database: with placeholders filled in, and in Flyway's schema. */
    public List<SourceFile> filled(Map<String, String> variables, String database, String owner) {
        Optional<String> schema =
                tool == MigrationTool.FLYWAY ? FlywayLayout.defaultSchema(source, variables) : Optional.empty();
        Map<String, String> values = new HashMap<>(variables);
        schema.ifPresent(name -> values.put(FlywayLayout.SCHEMA_VARIABLE, name));
        // On the file's first line, so that every line keeps its number.
        String prelude = schema.map(SqlText::identifier)
                .map(name -> Resources.text(Migrations.class, "enter-schema.sql")
                        .strip()
                        .formatted(name))
                .orElse("");
        return files.stream()
                .map(file -> Placeholders.fill(tool, file, values, database, owner))
                .map(file -> new SourceFile(file.path(), file.name(), prelude + file.text()))
                .toList();
    }

    /** The names of the tool's placeholders that need a variable. */
    public Set<String> placeholders() {
        Set<String> names = new TreeSet<>();
        files.forEach(file -> names.addAll(Placeholders.needed(tool, file)));
        return names;
    }

    private String shown(Path file) {
        return file.equals(source)
                ? FileTree.name(file)
                : source.relativize(file).toString();
    }

    private static MigrationTool toolOf(SourceFile file) {
        if (FlywayLayout.isMigration(file.path())) {
            return MigrationTool.FLYWAY;
        }
        return GraphileLayout.isMigration(file) ? MigrationTool.GRAPHILE_MIGRATE : UpPart.toolOf(file.text());
    }

    private static List<LeftOut> leftOut(FileTree tree, Layout layout, List<SourceFile> files, Set<Path> included) {
        Set<Path> run = files.stream().map(SourceFile::path).collect(Collectors.toSet());
        List<LeftOut> leftOut = new ArrayList<>();
        for (Path file : tree.files()) {
            if (run.contains(file)) {
                continue;
            }
            if (included.contains(file)) {
                leftOut.add(new LeftOut(file, "another file includes it", true));
            } else if (FileTree.isSql(file) && DownFiles.undoes(file, tree)) {
                leftOut.add(new LeftOut(file, "it undoes a migration", true));
            } else if (FileTree.isSql(file)) {
                leftOut.add(new LeftOut(file, layout.whyNot(), layout.tool() == MigrationTool.SQITCH));
            } else if (CODE.matcher(FileTree.name(file)).matches()) {
                leftOut.add(new LeftOut(file, "it is not SQL", false));
            }
        }
        return leftOut;
    }
}
