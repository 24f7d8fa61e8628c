package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.permbench.input.ConfigNode;
import org.permbench.input.Folders;
import org.permbench.input.SourceFile;

/** Drizzle's migrations, in the order of its journal. */
final class DrizzleLayout {
    private DrizzleLayout() {}

    static Optional<Layout> of(FileTree tree) {
        Path journal = tree.folder().resolve("meta/_journal.json");
        if (!Files.isRegularFile(journal)) {
            return Optional.empty();
        }
        List<Path> order = ConfigNode.parse(SourceFile.read(journal), false).list("entries").stream()
                .map(entry -> Folders.resolve(tree.folder(), entry.get("tag").text() + ".sql"))
                .toList();
        return Optional.of(new Layout(MigrationTool.DRIZZLE, order, "it is not in meta/_journal.json"));
    }
}
