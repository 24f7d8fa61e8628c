package org.permbench.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.permbench.result.Median;
import org.permbench.result.SeedResult;
import org.permbench.stats.VariantRun;

/** The page's seed times and storage, for the runs of one size. */
final class SeedSection {
    private SeedSection() {}

    static List<Block> of(List<VariantRun> runs) {
        List<String> labels = runs.stream().map(VariantRun::label).toList();
        List<Block.Group> tables = runs.stream()
                .map(run -> Block.Group.of(Block.Layout.STACKED, run.label(), SeedTables.storage(run)))
                .toList();
        return List.of(
                Block.Group.of(
                        Block.Layout.SIDE_BY_SIDE,
                        "",
                        Chart.stacks("Seed time", " s", labels, parts(runs, SeedSection::seconds)),
                        Chart.stacks("Storage that each phase adds", " MB", labels, parts(runs, SeedSection::addedMb))),
                SeedTables.seeds(runs),
                SeedTables.facts(runs),
                Block.Group.of(Block.Layout.FOLDED, "Storage of each table", new Block.Choice("Variant", tables)));
    }

    private static List<Chart.Part> parts(List<VariantRun> runs, Function<VariantRun, Map<String, Double>> byPhase) {
        List<Map<String, Double>> figures = runs.stream().map(byPhase).toList();
        return SeedTables.phases(runs).stream()
                .map(phase -> new Chart.Part(
                        phase,
                        figures.stream()
                                .map(each -> each.getOrDefault(phase, 0.0))
                                .toList()))
                .toList();
    }

    private static Map<String, Double> seconds(VariantRun run) {
        Map<String, Double> seconds = new HashMap<>();
        SeedTables.byPhase(run)
                .forEach((phase, seeds) ->
                        seconds.put(phase, Objects.requireNonNullElse(Median.of(seeds, SeedResult::seconds), 0.0)));
        return seconds;
    }

    private static Map<String, Double> addedMb(VariantRun run) {
        Map<String, Double> added = new HashMap<>();
        double before = 0;
        for (Map.Entry<String, List<SeedResult>> phase : SeedTables.byPhase(run).entrySet()) {
            double after = Objects.requireNonNullElse(Median.of(phase.getValue(), SeedResult::sizeMb), before);
            added.put(phase.getKey(), Math.max(0, after - before));
            before = after;
        }
        return added;
    }
}
