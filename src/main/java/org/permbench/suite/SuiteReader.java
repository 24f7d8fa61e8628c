package org.permbench.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.permbench.input.ConfigNode;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.settings.Settings;

/** Reads a {@code suite.conf}. */
final class SuiteReader {
    static final String FILE_NAME = "suite.conf";

    private static final List<String> KEYS = List.of(
            "description",
            "notes",
            "defaults",
            "define",
            "variables",
            "scales",
            "shapes",
            "derived",
            "require",
            "budgets",
            "database",
            "server",
            "platform",
            "extensions",
            "engine",
            "setup",
            "prepare",
            "storage",
            "phases");

    private SuiteReader() {}

    static Suite read(Path folderOrFile) {
        Path given = folderOrFile.toAbsolutePath().normalize();
        Path file = Files.isRegularFile(given) ? given : given.resolve(FILE_NAME);
        Path folder = file.resolveSibling("");
        if (!Files.exists(file)) {
            throw new SetupException(Folders.shortName(folder) + ": not a suite, as it has no " + FILE_NAME
                    + ". \"permbench init DIR\" writes one.");
        }
        ConfigNode root = ConfigNode.parse(SourceFile.read(file), false);
        root.allowOnly(Stream.concat(KEYS.stream(), Access.KEYS.stream()).toArray(String[]::new));
        boolean existing = root.find("database")
                .map(node -> node.choice(Database.class) == Database.EXISTING)
                .orElse(false);
        if (existing) {
            refuseChanges(root);
        }
        SuiteFiles files = new SuiteFiles(root);
        Optional<SourceFile> budgets = root.find("budgets").map(files::file);
        String fileName = String.valueOf(file.getFileName());
        Suite suite = new Suite(
                fileName.equals(FILE_NAME) ? String.valueOf(folder.getFileName()) : fileName.replace(".conf", ""),
                root.find("description").map(ConfigNode::text).orElse(""),
                root.texts("notes"),
                root.find("defaults").map(SuiteReader::defaults).orElse(Map.of()),
                existing ? Suite.Kind.EXISTING_DATABASE : Suite.Kind.NEW_DATABASE,
                Sizing.read(root),
                budgets.map(Budgets::parse).orElse(Budgets.NONE),
                root.find("server").map(ServerNeeds::read).orElse(ServerNeeds.NONE),
                Access.read(root, files),
                Installation.read(root, files),
                root.texts("storage"),
                phases(root.get("phases"), files),
                files.all());
        // A file outside the folder is shared with other suites, whose workloads it may name.
        if (budgets.filter(source -> source.path().startsWith(folder)).isPresent()) {
            suite.budgets().requireKnownTo(List.of(suite));
        }
        return suite;
    }

    private static Map<String, String> defaults(ConfigNode node) {
        Map<String, String> defaults = new TreeMap<>();
        node.allowOnly("clients", "duration", "warmup", "rls-cost").members().forEach((name, value) -> {
            value.located(() -> Settings.load(Map.of(), Map.of(name, value.text())));
            defaults.put(name, value.text());
        });
        return defaults;
    }

    private enum Database {
        NEW,
        EXISTING
    }

    private static List<Phase> phases(ConfigNode list, SuiteFiles files) {
        PhaseReader reader = new PhaseReader(files);
        List<Phase> phases = list.items().stream().map(reader::phase).toList();
        if (phases.stream().flatMap(Phase::allWorkloads).findAny().isEmpty()) {
            throw list.error("no phase has a workload, so there is nothing to measure.");
        }
        return phases;
    }

    private static void refuseChanges(ConfigNode root) {
        refuse(root, "create-role", "platform", "extensions", "engine", "setup", "prepare");
        for (ConfigNode phase : root.list("phases")) {
            refuse(phase, "seed", "vacuum");
            phase.list("workloads").forEach(workload -> refuse(workload, "vacuum"));
            phase.list("mixes").forEach(mix -> mix.list("workloads").forEach(member -> refuse(member, "vacuum")));
        }
    }

    private static void refuse(ConfigNode owner, String... keys) {
        for (String key : keys) {
            boolean isFlag = key.equals("vacuum") || key.equals("create-role");
            if (isFlag ? owner.flag(key, false) : !owner.list(key).isEmpty()) {
                throw owner.get(key)
                        .error("with database = existing, nothing is installed, seeded or vacuumed. Remove " + key
                                + ", or use a new database.");
            }
        }
    }
}
