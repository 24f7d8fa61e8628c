package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;

/** Fills in a tool's placeholders from the suite's variables. As in the tools, that is plain text, inside quotes too. */
final class Placeholders {
    private static final Pattern FLYWAY = Pattern.compile("\\$\\{([A-Za-z_][\\w.:-]*+)}");
    private static final Pattern GRAPHILE = Pattern.compile("(?<!:):([A-Z][A-Z0-9_]*+)\\b");
    private static final Pattern GOOSE =
            Pattern.compile("\\$\\{([A-Za-z_]\\w*+)(?::?-([^}\\n]*+))?}|\\$([A-Z_][A-Z0-9_]*+)(?![\\w$])");
    private static final Pattern GOOSE_SWITCH = Pattern.compile("(?im)^--\\h*\\+goose\\h+ENVSUB\\h+(ON|OFF)\\b");
    private static final Pattern FLYWAY_OFF = Pattern.compile("(?m)^\\h*placeholderReplacement\\h*=\\h*false");

    /** One use of a placeholder. Without a variable, it becomes {@code otherwise}, or is a fault if there is none. */
    private record Use(MatchResult place, String name, Optional<String> otherwise) {}

    private Placeholders() {}

    /** The file with its placeholders filled in. The database and its owner are what the tools' own ones stand for. */
    static SourceFile fill(
            MigrationTool tool, SourceFile file, Map<String, String> variables, String database, String owner) {
        Map<String, String> values = builtIn(tool, file, database, owner);
        values.putAll(variables);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Use use : uses(tool, file)) {
            String value = Optional.ofNullable(variables.get(use.name))
                    .or(() -> Optional.ofNullable(values.get(use.name)))
                    .or(use::otherwise)
                    .orElseThrow(() -> missing(tool, file, use));
            text.append(file.text(), copied, use.place.start()).append(value);
            copied = use.place.end();
        }
        return copied == 0
                ? file
                : new SourceFile(file.path(), file.name(), text + file.text().substring(copied));
    }

    static List<String> needed(MigrationTool tool, SourceFile file) {
        Map<String, String> builtIn = builtIn(tool, file, "", "");
        return uses(tool, file).stream()
                .filter(use -> use.otherwise.isEmpty() && !builtIn.containsKey(use.name))
                .map(Use::name)
                .toList();
    }

    private static Map<String, String> builtIn(MigrationTool tool, SourceFile file, String database, String owner) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (tool == MigrationTool.GRAPHILE_MIGRATE) {
            values.putAll(Map.of("DATABASE_NAME", database, "DATABASE_OWNER", owner));
        } else if (tool == MigrationTool.FLYWAY) {
            values.putAll(Map.of(
                    FlywayLayout.SCHEMA_VARIABLE,
                    "public",
                    "flyway_database",
                    database,
                    "flyway_user",
                    owner,
                    "flyway_table",
                    "flyway_schema_history",
                    "flyway_filename",
                    FileTree.name(file.path()),
                    "flyway_timestamp",
                    LocalDateTime.now(ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss"))));
        }
        return values;
    }

    private static List<Use> uses(MigrationTool tool, SourceFile file) {
        return switch (tool) {
            case FLYWAY -> flyway(file);
            case GRAPHILE_MIGRATE -> graphile(file);
            case GOOSE -> goose(file.text());
            default -> List.of();
        };
    }

    private static List<Use> flyway(SourceFile file) {
        Path conf = file.path().resolveSibling(FileTree.name(file.path()) + ".conf");
        if (Files.isRegularFile(conf)
                && FLYWAY_OFF.matcher(SourceFile.read(conf).text()).find()) {
            return List.of();
        }
        return FLYWAY.matcher(file.text())
                .results()
                .map(place ->
                        new Use(place, place.group(1).replaceAll("\\W", "_"), asItIs(place, inRemark(file, place))))
                .toList();
    }

    /** Only a name that .gmrc declares is surely a placeholder: {@code 'HH24:MI'} is none. */
    private static List<Use> graphile(SourceFile file) {
        Set<String> declared = GRAPHILE.matcher(
                        GraphileLayout.settings(file.path().resolveSibling("")))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
        return GRAPHILE.matcher(file.text())
                .results()
                .map(place -> new Use(
                        place,
                        place.group(1),
                        asItIs(place, !declared.contains(place.group(1)) || inRemark(file, place))))
                .toList();
    }

    private static List<Use> goose(String text) {
        NavigableMap<Integer, Boolean> switches = new TreeMap<>(Map.of(-1, false));
        GOOSE_SWITCH
                .matcher(text)
                .results()
                .forEach(line -> switches.put(line.start(), line.group(1).equalsIgnoreCase("on")));
        return GOOSE.matcher(text)
                .results()
                .filter(place -> switches.floorEntry(place.start()).getValue())
                .map(place -> new Use(
                        place,
                        Objects.requireNonNullElse(place.group(1), place.group(3)),
                        Optional.ofNullable(place.group(2))))
                .toList();
    }

    private static Optional<String> asItIs(MatchResult place, boolean allowed) {
        return allowed ? Optional.of(place.group()) : Optional.empty();
    }

    private static boolean inRemark(SourceFile file, MatchResult place) {
        int lineStart = file.text().lastIndexOf('\n', place.start()) + 1;
        return file.text().substring(lineStart, place.start()).stripLeading().startsWith("--");
    }

    private static SetupException missing(MigrationTool tool, SourceFile file, Use use) {
        int line = 1
                + (int) file.text()
                        .chars()
                        .limit(use.place.start())
                        .filter(c -> c == '\n')
                        .count();
        return SetupException.at(
                file.name(),
                line,
                tool + "'s placeholder " + use.place.group() + " has no value. Add to suite.conf: variables { "
                        + use.name + " = VALUE }. The value \"" + use.place.group() + "\" keeps the text as it is.");
    }
}
