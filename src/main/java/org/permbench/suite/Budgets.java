package org.permbench.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;

/** The highest p95 that passes, for each workload and size. */
public final class Budgets {
    public static final Budgets NONE = new Budgets("", Map.of());

    private final String source;
    private final Map<List<String>, BudgetLine> lines;

    private Budgets(String source, Map<List<String>, BudgetLine> lines) {
        this.source = source;
        this.lines = lines;
    }

    /** Reads a user's file, each line of which must apply to one of these suites. */
    public static Budgets read(Path file, Collection<Suite> suites) {
        Budgets budgets = parse(SourceFile.read(file));
        if (budgets.lines.isEmpty()) {
            throw SetupException.at(budgets.source, 1, "there is no budget in this file, so every run would pass.");
        }
        List<String> designs = suites.stream()
                        .anyMatch(suite -> suite.files()
                                .get(0)
                                .path()
                                .startsWith(Folders.home().resolve("scenarios")))
                ? Suite.bundledNames()
                : List.of();
        // One file may serve all the bundled designs.
        budgets.requireKnownTo(Stream.concat(suites.stream(), designs.stream().map(Suite::bundled))
                .toList());
        return budgets;
    }

    static Budgets parse(SourceFile file) {
        Map<List<String>, BudgetLine> lines = new LinkedHashMap<>();
        for (BudgetLine line : BudgetLine.readAll(file)) {
            BudgetLine earlier = lines.putIfAbsent(List.of(line.size(), line.workload()), line);
            if (earlier != null) {
                throw SetupException.at(
                        file.name(),
                        line.number(),
                        line.workload() + " already has a budget at this scale, on line " + earlier.number() + ".");
            }
        }
        return new Budgets(file.name(), lines);
    }

    /** The file's short name; empty if there is none. */
    public String source() {
        return source;
    }

    /** What looks like a mistake in a file that was not refused: it is empty, or a line nearly names a workload or a size. */
    public List<String> warnings(Suite suite) {
        if (lines.isEmpty()) {
            return source.isEmpty() ? List.of() : List.of(source + " has no budget in it.");
        }
        List<String> workloads = suite.workloadNames();
        List<String> sizes = suite.sizing().allSizes().stream().map(Size::key).toList();
        List<String> warnings = new ArrayList<>();
        for (BudgetLine line : lines.values()) {
            String hint = !workloads.contains(line.workload())
                    ? Suggestions.didYouMean(line.workload(), workloads)
                    : !sizes.contains(line.size()) ? Suggestions.didYouMean(line.size(), sizes) : "";
            if (!hint.isEmpty()) {
                warnings.add(source + ":" + line.number() + ": this budget applies to nothing in suite " + suite.name()
                        + "." + hint);
            }
        }
        return warnings;
    }

    /** These budgets, but with other limits for some workloads at one size. */
    public Budgets with(Size size, Map<String, Double> limitsMs) {
        Map<List<String>, BudgetLine> all = new LinkedHashMap<>(lines);
        limitsMs.forEach((workload, limit) ->
                all.put(List.of(size.key(), workload), new BudgetLine(0, size.key(), workload, limit)));
        return new Budgets(source, all);
    }

    public OptionalDouble limitMs(String scale, String shape, String workload) {
        BudgetLine line = lines.get(List.of(new Size(scale, shape).key(), workload));
        return line == null ? OptionalDouble.empty() : OptionalDouble.of(line.limitMs());
    }

    /** Refuses a line that can never apply, as a mistyped name would otherwise pass every run. */
    void requireKnownTo(Collection<Suite> suites) {
        List<String> workloads = suites.stream()
                .flatMap(suite -> suite.workloadNames().stream())
                .distinct()
                .toList();
        List<String> sizes = suites.stream()
                .flatMap(suite -> suite.sizing().allSizes().stream())
                .map(Size::key)
                .distinct()
                .toList();
        for (BudgetLine line : lines.values()) {
            if (!workloads.contains(line.workload())) {
                throw SetupException.at(
                        source, line.number(), Suggestions.unknown("workload", line.workload(), workloads));
            }
            if (!sizes.contains(line.size())) {
                throw SetupException.at(
                        source,
                        line.number(),
                        line.size().equals(Size.DEFAULT)
                                ? "this budget needs a scale in front: one of " + String.join(", ", sizes) + "."
                                : Suggestions.unknown("scale", line.size(), sizes));
            }
        }
    }
}
