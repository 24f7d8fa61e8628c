package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SourceFile;

/** What {@code graphile-migrate reset} runs: the SQL hooks of {@code .gmrc} around the committed migrations. */
final class GraphileLayout {
    private static final Pattern HEADER = Pattern.compile("--! (Previous|Hash):");
    private static final Pattern COMMENT = Pattern.compile("(?m)(?s:^\\h*/\\*.*?\\*/)|^\\h*//.*$");
    private static final Pattern HOOK_FILE = Pattern.compile("[\"']!?([^\"'\\s]+\\.sql)[\"']");

    private GraphileLayout() {}

    static boolean isMigration(SourceFile file) {
        return HEADER.matcher(file.text()).lookingAt() || isCurrent(file.path());
    }

    /** The folder may be {@code migrations}, its {@code committed} or its {@code current}. */
    static Optional<Layout> of(FileTree tree, Function<Path, SourceFile> reader) {
        Path folder = tree.folder();
        String whyNot = "it is not committed; name it in setup to run it";
        List<Path> committed = tree.sqlIn(folder.resolve("committed"));
        if (!committed.isEmpty()) {
            List<Path> order = Stream.of(
                            hooks(folder, "afterReset"),
                            hooks(folder, "beforeAllMigrations"),
                            committed,
                            hooks(folder, "afterAllMigrations"))
                    .flatMap(List::stream)
                    .toList();
            return Optional.of(new Layout(MigrationTool.GRAPHILE_MIGRATE, order, whyNot));
        }
        List<Path> own = tree.sqlIn(folder);
        boolean recognised = !own.isEmpty()
                && (isCurrent(folder)
                        || FileTree.name(folder).equals("committed")
                        || isMigration(reader.apply(own.get(0))));
        return recognised
                ? Optional.of(new Layout(
                        MigrationTool.GRAPHILE_MIGRATE,
                        NamedLayout.of(tree, reader).order(),
                        whyNot))
                : Optional.empty();
    }

    /** The text of the nearest {@code .gmrc} without its comments, or nothing. */
    static String settings(Path from) {
        return Stream.iterate(from, Objects::nonNull, Path::getParent)
                .limit(4)
                .map(folder -> folder.resolve(".gmrc"))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> COMMENT.matcher(SourceFile.read(file).text()).replaceAll(""))
                .orElse("");
    }

    private static boolean isCurrent(Path path) {
        return FileTree.name(path).matches("current(\\.sql)?") && Files.isDirectory(path.resolveSibling("committed"));
    }

    private static List<Path> hooks(Path folder, String event) {
        return Pattern.compile(event + "[\"']?\\s*:\\s*\\[([^\\]]*)]")
                .matcher(settings(folder))
                .results()
                .flatMap(list -> HOOK_FILE.matcher(list.group(1)).results())
                .map(file -> Folders.resolve(folder, file.group(1)))
                .toList();
    }
}
