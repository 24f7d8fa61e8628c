package org.permbench.generate;

import java.util.ArrayList;
import java.util.List;
import org.permbench.synthesize.SyntheticSeed;
import org.permbench.verdict.Figures;

/** Tells the user what {@code init} found, guessed and left out. */
final class InitSummary {
    private InitSummary() {}

    static List<String> of(
            Requests requests,
            SyntheticSeed seed,
            List<TableWorkloads> tables,
            OpenTables outsiders,
            List<String> guesses) {
        List<String> lines =
                new ArrayList<>(List.of("Role: " + requests.request().role()));
        List<String> identity = requests.callers().describe();
        add(lines, "Identity:", identity.isEmpty() ? List.of("the role alone") : identity);
        add(lines, "Guesses:", guesses);
        add(
                lines,
                "Open to strangers, and listed under stranger-may-read. Remove a table there if that is a leak:",
                outsiders.open.entrySet().stream()
                        .map(table -> table.getKey() + ": " + table.getValue())
                        .toList());
        add(
                lines,
                "Not filled. Each has a file in seed/ that says " + SyntheticSeed.MARK + ":",
                seed.tables().stream()
                        .flatMap(table -> table
                                .failure()
                                .or(() -> table.shortfall()
                                        .map(reason ->
                                                reason + ". It has the rows that triggers and migrations give it"))
                                .map(reason -> table.table().name() + ": " + reason)
                                .stream())
                        .toList());
        List<String> untimed = new ArrayList<>();
        for (TableWorkloads table : tables) {
            if (table.failure().isEmpty()) {
                table.findings()
                        .forEach(finding -> finding.failure()
                                .ifPresent(reason -> untimed.add(table.nameOf(finding.draft()) + ": " + reason)));
            } else if (table.isInUse()) {
                untimed.add(table.seeded().table().name() + ", every workload: "
                        + table.failure().get());
            }
        }
        add(lines, "Not timed. Each has a script in workloads/ that says " + SyntheticSeed.MARK + ":", untimed);
        add(
                lines,
                "Closed to the role, so there is nothing to time:",
                tables.stream()
                        .filter(table -> !table.isInUse())
                        .map(table -> table.seeded().table().name() + ": "
                                + table.failure().orElse(""))
                        .toList());
        long closed = tables.stream().filter(table -> !table.isInUse()).count();
        lines.add(Figures.count(
                        tables.stream().mapToLong(table -> table.timed().size()).sum(), "workload") + " on "
                + tables.stream().filter(table -> table.failure().isEmpty()).count() + " of "
                + Figures.count(tables.size(), "protected table")
                + (closed == 0 ? "" : ", of which " + closed + (closed == 1 ? " is" : " are") + " closed to the role")
                + ".");
        return lines.stream().map(Figures::line).toList();
    }

    private static void add(List<String> lines, String title, List<String> items) {
        if (!items.isEmpty()) {
            lines.add(title);
            items.forEach(item -> lines.add("  - " + item));
        }
    }
}
