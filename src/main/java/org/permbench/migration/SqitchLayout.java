package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.permbench.input.Folders;
import org.permbench.input.SourceFile;

/** The deploy scripts of a sqitch project, in the order of its plan. */
final class SqitchLayout {
    private static final Pattern ENTRY = Pattern.compile("\\s*+\\+?\\s*+([^\\s%#-][^\\s\\[]*+).*");

    private SqitchLayout() {}

    static boolean isPlan(Path file) {
        return FileTree.name(file).equals("sqitch.plan");
    }

    /** The folder may be the project's, or its {@code deploy}. */
    static Optional<Layout> of(FileTree tree) {
        Path folder = tree.folder();
        Path project = FileTree.name(folder).equals("deploy") ? folder.resolveSibling("") : folder;
        Path top = configured(project, "top_dir").orElse(project);
        Path plan = configured(project, "plan_file").orElse(top.resolve("sqitch.plan"));
        if (!Files.isRegularFile(plan)) {
            return Optional.empty();
        }
        Path deploy = configured(project, "deploy_dir").orElse(top.resolve("deploy"));
        List<String> entries = SourceFile.read(plan)
                .text()
                .lines()
                .map(ENTRY::matcher)
                .filter(Matcher::matches)
                .map(entry -> entry.group(1))
                .toList();
        List<Path> order = IntStream.range(0, entries.size())
                .filter(i -> !entries.get(i).startsWith("@"))
                .mapToObj(i -> script(deploy, entries.get(i), entries.subList(i + 1, entries.size())))
                .toList();
        return Optional.of(new Layout(MigrationTool.SQITCH, order, "it is not a deploy script of the plan"));
    }

    /** A change that is reworked later keeps its script under the name of a tag in between. */
    private static Path script(Path deploy, String change, List<String> later) {
        List<Path> tagged = later.subList(0, Math.max(0, later.indexOf(change))).stream()
                .filter(entry -> entry.startsWith("@"))
                .map(tag -> Folders.resolve(deploy, change + tag + ".sql"))
                .toList();
        return tagged.isEmpty()
                ? Folders.resolve(deploy, change + ".sql")
                : tagged.stream().filter(Files::exists).findFirst().orElse(tagged.get(0));
    }

    private static Optional<Path> configured(Path project, String key) {
        Path conf = project.resolve("sqitch.conf");
        if (!Files.isRegularFile(conf)) {
            return Optional.empty();
        }
        return Pattern.compile("(?m)^\\h*" + key + "\\h*=\\h*\"?([^\"#;\\n]+)")
                .matcher(SourceFile.read(conf).text())
                .results()
                .findFirst()
                .map(found -> Folders.resolve(project, found.group(1).strip()));
    }
}
