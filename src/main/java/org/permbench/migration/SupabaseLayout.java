package org.permbench.migration;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's {@code supabase} folder, or the {@code migrations} in it, as the Supabase CLI applies them. */
final class SupabaseLayout {
    /** The CLI wants an underscore. Hosted builders write a hyphen, and apply such files themselves. */
    private static final Pattern MIGRATION = Pattern.compile("(?s)\\d+[_-].*\\.sql");

    private SupabaseLayout() {}

    static Optional<Layout> of(FileTree tree) {
        Path folder = tree.folder();
        Path project = FileTree.name(folder).equals("migrations") ? folder.resolveSibling("") : folder;
        if (!FileTree.name(project).equals("supabase")) {
            return Optional.empty();
        }
        List<Path> migrations = tree.sqlIn(project.resolve("migrations")).stream()
                .filter(file -> MIGRATION.matcher(FileTree.name(file)).matches() && !DownFiles.undoes(file, tree))
                .toList();
        if (migrations.isEmpty()) {
            return Optional.empty();
        }
        Stream<Path> roles = Stream.of(project.resolve("roles.sql")).filter(tree.files()::contains);
        return Optional.of(new Layout(
                MigrationTool.SUPABASE_CLI,
                Stream.concat(roles, migrations.stream()).toList(),
                "the Supabase CLI applies only migrations/NUMBER_name.sql"));
    }
}
