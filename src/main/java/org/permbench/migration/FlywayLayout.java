package org.permbench.migration;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;

/** Flyway's order for a new database: the last baseline, later versions, repeatable files, with callbacks between. */
final class FlywayLayout {
    static final String SCHEMA_VARIABLE = "flyway_defaultSchema";

    private static final Pattern VERSIONED = Pattern.compile("(?s)([VB])(\\d+(?:[._]\\d+)*+)(?:__.*)?\\.(?i:sql)");
    private static final Pattern REPEATABLE = Pattern.compile("(?s)R__(.*)\\.(?i:sql)");

    private record Versioned(Path file, boolean baseline, List<BigInteger> version) {}

    private static final Comparator<Versioned> BY_VERSION = (one, other) ->
            Arrays.compare(one.version.toArray(BigInteger[]::new), other.version.toArray(BigInteger[]::new));

    private FlywayLayout() {}

    static boolean isMigration(Path file) {
        String name = FileTree.name(file);
        return name.contains("__")
                && (VERSIONED.matcher(name).matches()
                        || REPEATABLE.matcher(name).matches());
    }

    static Optional<Layout> of(FileTree tree) {
        // Flyway reads subfolders too, but an archive of its files does not make a folder of other files its own.
        List<Path> own = tree.sqlIn(tree.folder()).stream()
                .filter(file -> !FileTree.name(file).matches("(?s)(before|after)[A-Z].*"))
                .toList();
        if ((own.isEmpty() ? tree.sql() : own).stream().noneMatch(FlywayLayout::isMigration)) {
            return Optional.empty();
        }
        List<Path> order = new ArrayList<>(callbacks(tree, "beforeMigrate"));
        Consumer<Path> migrate = file -> {
            order.addAll(callbacks(tree, "beforeEachMigrate"));
            order.add(file);
            order.addAll(callbacks(tree, "afterEachMigrate"));
        };
        versioned(tree).forEach(migrate);
        order.addAll(callbacks(tree, "afterVersioned"));
        order.addAll(callbacks(tree, "beforeRepeatables"));
        described(tree, REPEATABLE).forEach(migrate);
        order.addAll(callbacks(tree, "afterMigrateApplied"));
        order.addAll(callbacks(tree, "afterMigrate"));
        return Optional.of(new Layout(MigrationTool.FLYWAY, order, "Flyway does not run it on a new database"));
    }

    /** The schema that Flyway creates and works in: a variable's, or that of the nearest configuration file. */
    static Optional<String> defaultSchema(Path source, Map<String, String> variables) {
        Optional<String> given = variables.entrySet().stream()
                .filter(variable -> variable.getKey().equalsIgnoreCase(SCHEMA_VARIABLE))
                .map(Map.Entry::getValue)
                .findFirst();
        return given.or(() -> Stream.iterate(source, Objects::nonNull, Path::getParent)
                .limit(3)
                .flatMap(folder -> Stream.of("flyway.toml", "flyway.conf", "conf/flyway.conf")
                        .map(folder::resolve))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> SourceFile.read(file).text())
                .flatMap(text -> setting(text, "defaultSchema").or(() -> setting(text, "schemas"))));
    }

    /** Of a list, the first. */
    private static Optional<String> setting(String configuration, String key) {
        return Pattern.compile("(?m)^\\h*(?:flyway\\.)?" + key + "\\h*=[\\h\\[\"']*([\\w-]+)")
                .matcher(configuration)
                .results()
                .findFirst()
                .map(found -> found.group(1));
    }

    private static List<Path> versioned(FileTree tree) {
        List<Versioned> all = tree.sql().stream()
                .flatMap(FlywayLayout::parse)
                .sorted(BY_VERSION)
                .toList();
        Optional<Versioned> baseline = all.stream().filter(Versioned::baseline).max(BY_VERSION);
        List<Versioned> chosen = Stream.concat(
                        baseline.stream(),
                        all.stream().filter(file -> baseline.isEmpty() || BY_VERSION.compare(file, baseline.get()) > 0))
                .toList();
        for (int i = 1; i < chosen.size(); i++) {
            if (chosen.get(i).version.equals(chosen.get(i - 1).version)) {
                throw new SetupException(Folders.shortName(chosen.get(i - 1).file) + " and "
                        + Folders.shortName(chosen.get(i).file) + " have the same version, which Flyway refuses."
                        + " If they are for different databases, name only PostgreSQL's folder.");
            }
        }
        return chosen.stream().map(Versioned::file).toList();
    }

    private static Stream<Versioned> parse(Path file) {
        Matcher name = VERSIONED.matcher(FileTree.name(file));
        if (!name.matches()) {
            return Stream.of();
        }
        String withoutLastZeros = name.group(2).replaceFirst("([._]0+)+$", "");
        List<BigInteger> version = Arrays.stream(withoutLastZeros.split("[._]"))
                .map(BigInteger::new)
                .toList();
        return Stream.of(new Versioned(file, name.group(1).equals("B"), version));
    }

    private static List<Path> callbacks(FileTree tree, String event) {
        return described(tree, Pattern.compile("(?s)" + event + "((?:__.*)?)\\.(?i:sql)"));
    }

    /** The files of this pattern, in the order of their descriptions, where an underscore is a space. */
    private static List<Path> described(FileTree tree, Pattern pattern) {
        return tree.files().stream()
                .filter(file -> pattern.matcher(FileTree.name(file)).matches())
                .sorted(Comparator.comparing(file ->
                        pattern.matcher(FileTree.name(file)).replaceFirst("$1").replace('_', ' ')))
                .toList();
    }
}
