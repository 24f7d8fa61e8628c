package org.permbench.generate;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.TableCommand;
import org.permbench.input.Resources;
import org.permbench.script.SqlText;
import org.permbench.synthesize.SeededTable;
import org.permbench.synthesize.Trials;

/**
 * The workloads of one protected table.
 *
 * @param name what their names start with
 * @param findings one for each workload that the role has the privilege and a policy for
 * @param failure why the table is not timed at all
 */
record TableWorkloads(
        SeededTable seeded,
        String name,
        List<WorkloadTrial.Finding> findings,
        boolean hasKey,
        Optional<String> failure) {
    /** {@code broken} is an error that reading the table gives. */
    static TableWorkloads of(
            Trials trials, Requests requests, SeededTable seeded, String name, Optional<String> broken) {
        CatalogTable table = seeded.table();
        String role = requests.request().role();
        Map<TableCommand, List<String>> privileges = new EnumMap<>(TableCommand.class);
        trials.peek(Resources.text(TableWorkloads.class, "privileges.sql")
                        .formatted(SqlText.literal(role), SqlText.literal(table.name())))
                .rows()
                .forEach(row -> privileges
                        .computeIfAbsent(
                                TableCommand.valueOf(row.get(0).toUpperCase(Locale.ROOT)), command -> new ArrayList<>())
                        .add(row.get(1)));
        WorkloadDrafts drafts = new WorkloadDrafts(seeded, privileges, requests);
        Optional<String> obstacle = broken.map(error -> "its policies fail: " + error)
                .or(() -> seeded.failure().map(reason -> "it could not be filled: " + reason));
        List<WorkloadTrial.Finding> findings = new ArrayList<>();
        for (WorkloadDraft.Kind kind : WorkloadDraft.Kind.values()) {
            List<WorkloadDraft> ways = privileges.containsKey(kind.command)
                            && table.condition(kind.command).isPresent()
                    ? drafts.of(kind)
                    : List.of();
            if (!ways.isEmpty()) {
                // Where no page has a row, nothing else that reads will find one.
                Optional<String> known = obstacle.or(() -> findings.stream()
                        .filter(page -> page.draft().kind() == WorkloadDraft.Kind.PAGE
                                && page.share() == 0
                                && kind != WorkloadDraft.Kind.INSERT)
                        .findFirst()
                        .flatMap(WorkloadTrial.Finding::failure));
                findings.add(
                        known.isPresent()
                                ? new WorkloadTrial.Finding(ways.get(0), 0, known)
                                : new WorkloadTrial(trials, requests).best(table, ways));
            }
        }
        Optional<String> failure = findings.isEmpty()
                ? Optional.of(role + " has no " + (privileges.isEmpty() ? "privilege" : "policy") + " on it")
                : findings.stream().allMatch(finding -> finding.failure().isPresent())
                        ? findings.get(0).failure()
                        : Optional.empty();
        return new TableWorkloads(seeded, name, findings, !drafts.key().isEmpty(), failure);
    }

    /** Whether the role may do anything with it. */
    boolean isInUse() {
        return !findings.isEmpty();
    }

    List<WorkloadTrial.Finding> timed() {
        return findings.stream().filter(finding -> finding.failure().isEmpty()).toList();
    }

    /** In ASCII, as Java cannot open other file names in every locale. */
    String folder() {
        return name.codePoints()
                .mapToObj(letter -> letter < 128 ? Character.toString(letter) : "u" + Integer.toHexString(letter))
                .collect(Collectors.joining());
    }

    String nameOf(WorkloadDraft draft) {
        return name + "_" + draft.kind();
    }

    /** Values are compared only where each database has the same. */
    boolean recordsValues(WorkloadDraft.Kind kind) {
        return kind == WorkloadDraft.Kind.COUNT || (!kind.writes() && hasKey && seeded.hasSameKeysEveryTime());
    }
}
