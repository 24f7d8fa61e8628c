package org.permbench.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;
import org.permbench.migration.Includes;
import org.permbench.settings.Subjects;

/**
 * A suite, with every file read and every script parsed.
 *
 * @param name its folder's name
 * @param description empty if it has none
 * @param defaults settings that hold unless the user gives them
 * @param storage the schemas whose tables are sized after each phase
 * @param files every file that it was read from
 */
public record Suite(
        String name,
        String description,
        List<String> notes,
        Map<String, String> defaults,
        Kind kind,
        Sizing sizing,
        Budgets budgets,
        ServerNeeds server,
        Access access,
        Installation installation,
        List<String> storage,
        List<Phase> phases,
        List<SourceFile> files) {

    /** What a suite may do to its database. */
    public enum Kind {
        /** It gets a database of its own. */
        NEW_DATABASE,
        /** It runs in the URL's database, read-only unless writes are allowed. */
        EXISTING_DATABASE,
        /** Bare scripts in the URL's database, which may write as they do under pgbench. */
        SCRIPTS
    }

    /** All the suites that the settings name. */
    public static List<Suite> of(Subjects subjects) {
        if (!subjects.files().isEmpty()) {
            return List.of(ofScripts(subjects.files()));
        }
        return Stream.concat(
                        subjects.designs().stream().map(Suite::bundled),
                        subjects.suites().stream().map(Suite::load))
                .toList();
    }

    /** Reads a folder's {@code suite.conf}, or the file itself if it is given. */
    public static Suite load(Path folder) {
        return SuiteReader.read(folder);
    }

    public static Suite bundled(String design) {
        List<String> names = bundledNames();
        if (!names.contains(design)) {
            throw new SetupException(
                    Suggestions.unknown("design", design, names) + " For a folder of your own, use suite.");
        }
        return load(scenarios().resolve(design));
    }

    public static List<String> bundledNames() {
        try (Stream<Path> folders = Files.list(scenarios())) {
            return folders.filter(folder -> Files.isRegularFile(folder.resolve(SuiteReader.FILE_NAME)))
                    .map(folder -> String.valueOf(folder.getFileName()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new SetupException(
                    "the bundled suites are not in " + scenarios() + ". Set the system property permbench.home.", e);
        }
    }

    public static Suite ofScripts(List<Subjects.WeightedFile> files) {
        return ScriptSuite.of(files);
    }

    /** Whether it runs in the URL's own database, where nothing is installed, seeded, vacuumed or dropped. */
    public boolean existingDatabase() {
        return kind != Kind.NEW_DATABASE;
    }

    /** Each of these scales in each of these shapes. An empty list is the suite's default. */
    public List<Size> sizes(List<String> scales, List<String> shapes) {
        return sizing.sizes(name, scales, shapes);
    }

    /** The variables at one size, derived ones included, once the suite's conditions on them hold. */
    public Map<String, String> variables(String scale, String shape, Map<String, String> overrides) {
        if (kind != Kind.SCRIPTS) {
            sizing.requireDeclared(name, overrides.keySet());
        }
        return sizing.variables(name, new Size(scale, shape), overrides);
    }

    /** The names of all workloads, those in mixes too. */
    public List<String> workloadNames() {
        return phases.stream()
                .flatMap(Phase::allWorkloads)
                .map(Workload::name)
                .distinct()
                .toList();
    }

    /** Finds the files that its SQL includes, as they were when the suite was read. */
    public Includes includes() {
        Path folder = files.isEmpty() ? Folders.cwd() : files.get(0).path().resolveSibling("");
        return new Includes(
                folder,
                path -> files.stream()
                        .filter(file -> file.path().equals(path))
                        .findFirst()
                        .orElseGet(() -> SourceFile.readUntouched(path)));
    }

    private static Path scenarios() {
        return Folders.home().resolve("scenarios");
    }
}
