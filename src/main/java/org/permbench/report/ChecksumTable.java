package org.permbench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.permbench.result.Digest;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.Checksums;

/** The checksums of the runs of one size, side by side. */
final class ChecksumTable {
    private ChecksumTable() {}

    static Table of(String caption, List<VariantRun> runs) {
        List<List<Cell>> rows = new ArrayList<>();
        for (String phase : Checksums.phases(runs)) {
            Map<String, Set<String>> holders = Checksums.holders(runs, phase);
            holders.forEach((checksum, labels) -> {
                List<Digest> digests = runs.stream()
                        .flatMap(run -> Checksums.byPhase(run).getOrDefault(phase, List.of()).stream())
                        .filter(digest -> digest.checksum().equals(checksum))
                        .toList();
                Digest fullest = Collections.max(
                        digests,
                        Comparator.comparingInt(digest -> digest.actual().length()));
                rows.add(List.of(
                        Cell.of(phase),
                        new Cell(fullest.actual(), "", Cell.Tone.CODE),
                        Cell.of(runs.size() == 1 ? "" : String.join(", ", labels)),
                        status(digests, holders.size() == 1)));
            });
        }
        return Table.of(caption, List.of("Phase", "Checksum", "Variants", "Status"), rows);
    }

    private static Cell status(List<Digest> digests, boolean agreed) {
        if (!digests.stream().allMatch(Digest::matches)) {
            return new Cell("MISMATCH", "", Cell.Tone.BAD);
        }
        if (!agreed) {
            return new Cell("DIFFERS from the others", "", Cell.Tone.BAD);
        }
        return digests.stream().anyMatch(digest -> digest.expected() != null)
                ? new Cell("as expected", "", Cell.Tone.GOOD)
                : Cell.of("none expected");
    }
}
