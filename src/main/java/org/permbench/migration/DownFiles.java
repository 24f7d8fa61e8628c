package org.permbench.migration;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the files that undo a migration by their names. */
final class DownFiles {
    private static final String WORD = "(?:down|undo|revert|rollback)";
    private static final Pattern FOLDER = Pattern.compile("(?i)" + WORD + "s?");
    private static final Pattern CERTAIN =
            Pattern.compile("(?is)(.*\\.)?" + WORD + "\\.sql|\\d+\\.undo\\..*|(?-i:U)\\d[\\d._]*__.*");
    private static final Pattern POSSIBLE = Pattern.compile("(?is)(\\d*)(.*)[_-]" + WORD + "\\.sql");

    private DownFiles() {}

    /** {@code 7_scale_down.sql} undoes something only if another file is migration 7. */
    static boolean undoes(Path file, FileTree tree) {
        String name = FileTree.name(file);
        for (Path part : tree.folder().relativize(file)) {
            if (FOLDER.matcher(part.toString()).matches()) {
                return true;
            }
        }
        Matcher possible = POSSIBLE.matcher(name);
        if (!possible.matches()) {
            return CERTAIN.matcher(name).matches();
        }
        Pattern forward = Pattern.compile(
                possible.group(1).isEmpty()
                        ? "(?is)" + Pattern.quote(possible.group(2)) + "([._-]up)?\\.sql"
                        : "(?s)" + possible.group(1) + "\\D.*");
        return tree.sqlIn(file.resolveSibling("")).stream()
                .map(FileTree::name)
                .anyMatch(other -> !POSSIBLE.matcher(other).matches()
                        && forward.matcher(other).matches());
    }
}
