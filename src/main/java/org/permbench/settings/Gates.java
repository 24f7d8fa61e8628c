package org.permbench.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What makes a run fail, besides wrong answers and errors.
 *
 * @param budgets if present, it replaces each suite's own file
 * @param allowMiss each {@code workload} or {@code suite:workload}
 * @param threshold a fraction: 0.05 is 5%
 */
public record Gates(
        Optional<Path> budgets,
        boolean enforce,
        List<String> allowMiss,
        boolean allowReferenceMiss,
        int budgetClients,
        double threshold,
        List<Path> baselines) {

    static Gates read(Entries entries) {
        return new Gates(
                entries.optional(Setting.BUDGETS, Quantities::existingPath),
                entries.flag(Setting.CHECK),
                entries.texts(Setting.ALLOW_MISS),
                entries.flag(Setting.ALLOW_REFERENCE_MISS),
                entries.value(Setting.BUDGET_CLIENTS, Quantities::count),
                entries.value(Setting.THRESHOLD, Quantities::percentage),
                entries.list(Setting.BASELINE, Quantities::existingPath));
    }
}
