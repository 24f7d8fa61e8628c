package org.permbench.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.input.Words;

/**
 * What to measure.
 *
 * @param impls never empty; an empty entry is the suite's own engine
 * @param patches never empty; an empty entry is no patch
 * @param scales empty for the suite's default; an entry may name its shape, as {@code medium-deep} does
 * @param shapes empty for the suite's default
 * @param only empty for all workloads
 */
public record Subjects(
        List<String> designs,
        List<Path> suites,
        List<WeightedFile> files,
        List<Optional<Path>> impls,
        List<Optional<Path>> patches,
        List<String> scales,
        List<String> shapes,
        Map<String, String> variables,
        List<String> only) {

    /** A pgbench script and its share of a mix. */
    public record WeightedFile(Path path, int weight) {
        private static WeightedFile parse(String text) {
            int at = text.lastIndexOf('@');
            if (at < 0 || !text.substring(at + 1).matches("[-+0-9.]+")) {
                return new WeightedFile(Quantities.existingPath(text), 1);
            }
            return new WeightedFile(
                    Quantities.existingPath(text.substring(0, at)),
                    Words.integer(text.substring(at + 1), 0, 1_000_000));
        }
    }

    static Subjects read(Entries entries) {
        entries.keepHighest(Setting.DESIGN, Setting.SUITE, Setting.FILE);
        if (entries.has(Setting.FILE) && (entries.has(Setting.DESIGN) || entries.has(Setting.SUITE))) {
            throw entries.error(Setting.FILE, "scripts run with no suite. Leave out design and suite.");
        }
        List<WeightedFile> files = entries.list(Setting.FILE, WeightedFile::parse).stream()
                .filter(file -> file.weight() > 0)
                .toList();
        if (entries.has(Setting.FILE) && files.isEmpty()) {
            throw entries.error(Setting.FILE, "every weight is 0, so there is nothing to run.");
        }
        return new Subjects(
                entries.texts(Setting.DESIGN),
                entries.list(Setting.SUITE, Quantities::existingPath),
                files,
                pathsOrDefault(entries, Setting.IMPL),
                pathsOrDefault(entries, Setting.PATCH),
                entries.texts(Setting.SCALE),
                entries.texts(Setting.SHAPE),
                entries.family(Setting.VAR),
                entries.texts(Setting.ONLY));
    }

    private static List<Optional<Path>> pathsOrDefault(Entries entries, Setting setting) {
        return entries.list(
                setting,
                text -> text.equals(setting.defaultValue())
                        ? Optional.empty()
                        : Optional.of(Quantities.existingPath(text)));
    }
}
