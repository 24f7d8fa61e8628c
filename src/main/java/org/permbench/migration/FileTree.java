package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Folders;

/** The files below a folder, in name order, without hidden ones. */
record FileTree(Path folder, List<Path> files) {
    private static final int MAX_DEPTH = 8;

    static FileTree of(Path folder) {
        return new FileTree(folder, below(folder, MAX_DEPTH).toList());
    }

    List<Path> sql() {
        return files.stream().filter(FileTree::isSql).toList();
    }

    /** The SQL files that lie directly in this folder. */
    List<Path> sqlIn(Path parent) {
        return sql().stream().filter(file -> parent.equals(file.getParent())).toList();
    }

    static boolean isSql(Path file) {
        return name(file).toLowerCase(Locale.ROOT).endsWith(".sql");
    }

    /** Empty for the root, and for its parent. */
    static String name(@Nullable Path path) {
        return path == null ? "" : Objects.toString(path.getFileName(), "");
    }

    private static Stream<Path> below(Path folder, int depth) {
        return Folders.entries(folder).stream().flatMap(entry -> {
            if (!Files.isDirectory(entry)) {
                return Stream.of(entry);
            }
            return depth == 1 || name(entry).equals("node_modules") ? Stream.of() : below(entry, depth - 1);
        });
    }
}
