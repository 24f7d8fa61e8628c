package org.permbench.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One phase's seed in one round.
 *
 * @param round from 1
 * @param seconds null if the seed failed
 * @param sizeMb cumulative; null if the seed failed or the suite sizes nothing
 */
public record SeedResult(
        String phase,
        int round,
        @Nullable Double seconds,
        @Nullable Double sizeMb,
        List<TableSize> tables,
        Map<String, String> factsAfterSeed,
        Map<String, String> factsAfterSteps) {

    public SeedResult {
        seconds = Decimals.threeOrNull(seconds);
        sizeMb = Decimals.threeOrNull(sizeMb);
        tables = List.copyOf(tables);
        factsAfterSeed = Collections.unmodifiableMap(new LinkedHashMap<>(factsAfterSeed));
        factsAfterSteps = Collections.unmodifiableMap(new LinkedHashMap<>(factsAfterSteps));
    }

    public SeedResult withFactsAfterSteps(Map<String, String> facts) {
        return new SeedResult(phase, round, seconds, sizeMb, tables, factsAfterSeed, facts);
    }

    /** A table with its indexes. */
    public record TableSize(String name, long bytes, long rows) {}
}
