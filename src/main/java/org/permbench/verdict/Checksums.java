package org.permbench.verdict;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.result.Digest;
import org.permbench.stats.VariantRun;

/** The checksums of the runs of one size. */
public final class Checksums {
    private Checksums() {}

    public static Map<String, List<Digest>> byPhase(VariantRun run) {
        return run.result().inspections().digests().stream()
                .collect(Collectors.groupingBy(Digest::phase, LinkedHashMap::new, Collectors.toList()));
    }

    public static List<String> phases(List<VariantRun> runs) {
        return runs.stream()
                .flatMap(run -> byPhase(run).keySet().stream())
                .distinct()
                .toList();
    }

    /** The labels of the runs that gave each checksum of a phase, in any round. */
    public static Map<String, Set<String>> holders(List<VariantRun> runs, String phase) {
        Map<String, Set<String>> holders = new LinkedHashMap<>();
        for (VariantRun run : runs) {
            for (Digest digest : byPhase(run).getOrDefault(phase, List.of())) {
                holders.computeIfAbsent(digest.checksum(), checksum -> new LinkedHashSet<>())
                        .add(run.label());
            }
        }
        return holders;
    }
}
