package org.permbench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.permbench.result.Median;
import org.permbench.result.SeedResult;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Figures;

/** The tables of seed time, storage and the suite's facts. */
final class SeedTables {
    private SeedTables() {}

    /** Each phase's seeds over the rounds. */
    static Map<String, List<SeedResult>> byPhase(VariantRun run) {
        return run.result().seeds().stream()
                .collect(Collectors.groupingBy(SeedResult::phase, LinkedHashMap::new, Collectors.toList()));
    }

    static List<String> phases(List<VariantRun> runs) {
        return runs.stream()
                .flatMap(run -> byPhase(run).keySet().stream())
                .distinct()
                .toList();
    }

    /** The runs of one size side by side. */
    static Table seeds(List<VariantRun> runs) {
        List<String> titles = new ArrayList<>(List.of("Phase"));
        for (VariantRun run : runs) {
            titles.addAll(
                    runs.size() == 1 ? List.of("Seconds", "MB") : List.of(run.label() + ": s", run.label() + ": MB"));
        }
        List<List<Cell>> rows = new ArrayList<>();
        for (String phase : phases(runs)) {
            List<Cell> row = new ArrayList<>(Cell.row(phase));
            for (VariantRun run : runs) {
                List<SeedResult> seeds = byPhase(run).getOrDefault(phase, List.of());
                row.add(
                        seeds.stream().anyMatch(seed -> seed.seconds() == null)
                                ? new Cell("failed", "", Cell.Tone.BAD)
                                : Cell.of(Figures.decimals(Median.of(seeds, SeedResult::seconds), 2)));
                row.add(Cell.of(Figures.decimals(Median.of(seeds, SeedResult::sizeMb), 1)));
            }
            rows.add(row);
        }
        return Table.of(
                "Seed time, and storage after each phase, at "
                        + runs.get(0).size().text(),
                titles,
                rows);
    }

    /** Each table's size after each phase of the first round. */
    static Table storage(VariantRun run) {
        Map<String, List<SeedResult>> phases = byPhase(run);
        List<String> titles = new ArrayList<>(List.of("Table"));
        Map<String, List<Cell>> rows = new TreeMap<>();
        phases.forEach((phase, seeds) -> {
            for (SeedResult.TableSize table : seeds.get(0).tables()) {
                List<Cell> row = rows.computeIfAbsent(
                        table.name(), name -> new ArrayList<>(Collections.nCopies(phases.size() + 1, Cell.EMPTY)));
                row.set(0, Cell.of(table.name()));
                row.set(
                        titles.size(),
                        new Cell(
                                Figures.decimals(table.bytes() / 1048576.0, 2),
                                Figures.count(table.rows(), "row"),
                                Cell.Tone.PLAIN));
            }
            titles.add(phase);
        });
        return Table.of("MB with indexes, after each phase", titles, List.copyOf(rows.values()));
    }

    static boolean hasFacts(VariantRun run) {
        return run.result().seeds().stream()
                .anyMatch(seed -> !seed.factsAfterSeed().isEmpty());
    }

    static Table facts(List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (VariantRun run : runs) {
            byPhase(run)
                    .forEach((phase, seeds) -> seeds.stream()
                            .flatMap(seed -> seed.factsAfterSeed().keySet().stream())
                            .distinct()
                            .forEach(fact -> rows.add(Cell.row(
                                    phase,
                                    LoadTables.variant(run, runs),
                                    fact,
                                    values(seeds, SeedResult::factsAfterSeed, fact),
                                    values(seeds, SeedResult::factsAfterSteps, fact)))));
        }
        return Table.of("Facts", List.of("Phase", "Variant", "Fact", "After the seed", "After the steps"), rows);
    }

    /** The value, or all values where rounds differ. */
    private static String values(List<SeedResult> seeds, Function<SeedResult, Map<String, String>> facts, String fact) {
        return seeds.stream()
                .map(seed -> facts.apply(seed).get(fact))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("; "));
    }
}
