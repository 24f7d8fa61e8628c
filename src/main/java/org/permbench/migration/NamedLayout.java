package org.permbench.migration;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.input.SourceFile;

/** Folders whose order lies in the names: dbmate's, goose's, golang-migrate's, Diesel's, Prisma's and plain ones. */
final class NamedLayout {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** As in {@code 9_a} and {@code 10_b}. Padded numbers and dates sort rightly as text. */
    private static final Pattern COUNTED = Pattern.compile("(?s)(0|[1-9]\\d{0,5})\\D.*");

    private NamedLayout() {}

    static Layout of(FileTree tree, Function<Path, SourceFile> reader) {
        Path folder = tree.folder();
        List<Path> forward = tree.sql().stream()
                .filter(file -> !DownFiles.undoes(file, tree))
                .toList();
        List<Path> loose = matching(forward, file -> folder.equals(file.getParent()));
        List<Path> nested = matching(forward, file -> folder.relativize(file).getNameCount() == 2);
        List<Path> prisma = matching(nested, file -> FileTree.name(file).equals("migration.sql"));
        List<Path> diesel = matching(nested, file -> FileTree.name(file).equals("up.sql"));
        if (!prisma.isEmpty() && (Files.exists(folder.resolve("migration_lock.toml")) || prisma.equals(forward))) {
            return new Layout(MigrationTool.PRISMA, prisma, "Prisma runs only each folder's migration.sql");
        }
        Set<Path> dieselFolders = diesel.stream().map(Path::getParent).collect(Collectors.toSet());
        // A loose file with a number is a migration too, and makes it a folder of no tool.
        if (!diesel.isEmpty()
                && nested.stream().allMatch(file -> dieselFolders.contains(file.getParent()))
                && loose.stream()
                        .noneMatch(file -> NUMBER.matcher(FileTree.name(file)).lookingAt())) {
            Function<Path, String> version = file ->
                    FileTree.name(file.getParent()).replaceFirst("(?s)_.*", "").replace("-", "");
            return new Layout(
                    MigrationTool.DIESEL,
                    sorted(diesel, Comparator.comparing(version)),
                    "Diesel runs only each folder's up.sql");
        }
        // Beside files, a subfolder is a migration only if it looks like one.
        Set<Path> chosen = new HashSet<>(loose);
        chosen.addAll(matching(
                nested,
                file -> loose.isEmpty()
                        || prisma.contains(file)
                        || diesel.contains(file)
                        || NUMBER.matcher(FileTree.name(file.getParent())).lookingAt()));
        List<Path> files = matching(forward, chosen::contains);
        MigrationTool tool = toolOf(files, reader);
        if (tool == MigrationTool.NONE) {
            boolean counted = files.stream()
                    .allMatch(file ->
                            COUNTED.matcher(folder.relativize(file).toString()).matches());
            return new Layout(
                    tool,
                    counted ? sorted(files, byNumber(folder)) : files,
                    "its folder is not numbered, or lies too deep; name that folder to run it");
        }
        List<Path> numbered = matching(
                loose.isEmpty() ? files : loose,
                file -> NUMBER.matcher(folder.relativize(file).toString()).lookingAt());
        if (numbered.isEmpty()) {
            return new Layout(tool, files, tool + " reads no subfolder");
        }
        return new Layout(
                tool,
                tool == MigrationTool.DBMATE ? numbered : sorted(numbered, byNumber(folder)),
                tool + " runs only the folder's own numbered migrations");
    }

    private static MigrationTool toolOf(List<Path> files, Function<Path, SourceFile> reader) {
        List<Path> numbered =
                matching(files, file -> NUMBER.matcher(FileTree.name(file)).lookingAt());
        if (!numbered.isEmpty()
                && numbered.stream().allMatch(file -> FileTree.name(file).endsWith(".up.sql"))) {
            return MigrationTool.GOLANG_MIGRATE;
        }
        return files.stream()
                .map(file -> UpPart.toolOf(reader.apply(file).text()))
                .filter(tool -> tool != MigrationTool.NONE)
                .findFirst()
                .orElse(MigrationTool.NONE);
    }

    private static Comparator<Path> byNumber(Path folder) {
        return Comparator.comparing(
                file -> new BigInteger(folder.relativize(file).toString().replaceFirst("(?s)\\D.*", "")));
    }

    private static List<Path> matching(List<Path> files, Predicate<Path> condition) {
        return files.stream().filter(condition).toList();
    }

    private static List<Path> sorted(List<Path> files, Comparator<Path> order) {
        return files.stream().sorted(order).toList();
    }
}
