package org.permbench.generate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.catalog.CatalogTable;
import org.permbench.input.Resources;
import org.permbench.synthesize.SeedRequest;
import org.permbench.synthesize.SyntheticSeed;

/** Puts what was found into a suite's files. */
final class SuiteFolder {
    static final String ANONYMOUS = "select set_config('request.jwt.claims', '{\"role\": \"anon\"}', true);\n";

    /** The time under load that the workloads share. Each also has a twin without policies, and fixed costs. */
    private static final int MILLIS_FOR_ALL = 27_000;

    private static final int SHORTEST_STEP = 150;
    private static final int LONGEST_STEP = 1000;

    final Map<String, String> files = new LinkedHashMap<>();

    private final Requests requests;
    private final List<TableWorkloads> tables;

    SuiteFolder(Requests requests, List<TableWorkloads> tables) {
        this.requests = requests;
        this.tables = tables;
    }

    /** {@code schema} holds the keys that install the schema. */
    void addConfiguration(String schema, TestedRole role, OpenTables outsiders, List<String> guesses) {
        long steps = tables.stream().mapToLong(table -> table.timed().size()).sum();
        long millis = Math.max(SHORTEST_STEP, Math.min(LONGEST_STEP, MILLIS_FOR_ALL / Math.max(1, steps) / 50 * 50));
        Map<String, String> parts = Map.of(
                "schema", schema,
                "access", access(role, outsiders, guesses),
                "duration", Long.toString(millis),
                "warmup", Long.toString(millis / 5),
                "workloads",
                        tables.stream()
                                .map(this::workloads)
                                .collect(Collectors.joining("\n"))
                                .indent(4)
                                .replaceAll("(?m) +$", ""));
        files.put(
                "suite.conf",
                Pattern.compile("\\{(\\w+)}")
                        .matcher(Resources.text(SuiteFolder.class, "suite.conf"))
                        .replaceAll(
                                name -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(name.group(1))))));
    }

    private String access(TestedRole role, OpenTables outsiders, List<String> guesses) {
        StringBuilder text = new StringBuilder();
        guesses.forEach(guess -> text.append(Hocon.comment("#", "A guess: " + guess)));
        text.append(requests.request().supabase() ? "login = " + SeedRequest.SUPABASE_LOGIN + "\n" : "")
                .append("role = ")
                .append(Hocon.text(role.name()))
                .append('\n')
                .append(role.created() ? "create-role = true\n" : "")
                .append(role.granted() ? "prepare = [grants.sql]\n" : "")
                .append('\n');
        requests.callers().describe().forEach(input -> text.append(Hocon.comment("#", "Identity: " + input + ".")));
        files.put("stranger.sql", "-- Someone who has no rows and no rights.\n" + requests.stranger());
        text.append("stranger = stranger.sql\n");
        if (requests.request().supabase()) {
            files.put("anonymous.sql", "-- A request without a session.\n" + ANONYMOUS);
            text.append("anonymous = anonymous.sql\n");
        }
        List<String> names = tables.stream()
                .map(table -> table.seeded().table().name())
                .filter(name -> !outsiders.broken.containsKey(name))
                .toList();
        text.append("protected = ").append(Hocon.list(names)).append("\n\n");
        List<String> notes = new ArrayList<>();
        if (!outsiders.open.isEmpty()) {
            text.append(
                    "# A guess: the policies mean to let everyone read these. Remove a table where that is a leak.\n");
            outsiders.open.forEach((table, why) -> text.append(Hocon.comment("#", "  " + table + ": " + why)));
            text.append("stranger-may-read = ")
                    .append(Hocon.list(List.copyOf(outsiders.open.keySet())))
                    .append('\n');
            notes.add(
                    "A stranger can read rows of " + String.join(", ", outsiders.open.keySet())
                            + ". init took that as meant, and listed them under stranger-may-read. Remove a table there if it is a leak.");
        }
        text.append(
                        "# Any other leak fails the run, after all is timed. If it is meant, list its table under stranger-may-read\n")
                .append("# or stranger-may-change.\non-leak = report\n");
        List<String> untimed = tables.stream()
                .filter(table -> table.isInUse() && table.failure().isPresent())
                .map(table -> table.seeded().table().name())
                .toList();
        if (!untimed.isEmpty()) {
            notes.add("init wrote no workload that works for " + String.join(", ", untimed) + ". suite.conf says why.");
        }
        return text + (notes.isEmpty() ? "" : "\nnotes = " + Hocon.list(notes) + "\n");
    }

    private String workloads(TableWorkloads table) {
        StringBuilder text = new StringBuilder(Hocon.comment(
                "#",
                table.seeded().table().name()
                        + table.failure()
                                .map(reason -> " is not timed: " + reason + ".")
                                .orElse("")));
        for (WorkloadTrial.Finding finding : table.findings()) {
            WorkloadDraft draft = finding.draft();
            String script = "workloads/" + table.folder() + "/" + draft.kind() + ".sql";
            files.put(script, script(table, finding));
            String line = "{ name = " + Hocon.text(table.nameOf(draft)) + ", script = " + script
                    + feeder(table, draft).map(feeder -> ", feeder = " + feeder).orElse("")
                    + ", recorded = " + (table.recordsValues(draft.kind()) ? "values" : "rows")
                    + (draft.kind().writes() ? ", vacuum = true" : "") + " }";
            text.append(finding.failure()
                    .map(reason -> Hocon.comment(
                            "#",
                            (table.failure().equals(finding.failure()) ? "" : "Not timed: " + reason + ".\n") + line))
                    .orElse(line + "\n"));
        }
        return text.toString();
    }

    private String script(TableWorkloads table, WorkloadTrial.Finding finding) {
        WorkloadDraft draft = finding.draft();
        CatalogTable target = table.seeded().table();
        return Hocon.comment(
                        "--",
                        draft.kind().title + " " + target.name()
                                + (draft.callers().equals(WorkloadDraft.FOUNDERS)
                                        ? ", as a tenant's founder, since others may not."
                                        : ".")
                                + finding.failure()
                                        .map(
                                                reason -> "\nNot timed: " + reason + ".\n" + SyntheticSeed.MARK
                                                        + ". Correct this script, its feeder or the seed, and take the # off its line in suite.conf.")
                                        .orElse(""))
                + "begin;\n" + requests.opening(target, draft.kind().method) + draft.statement() + ";\n"
                + (draft.kind().writes() ? "rollback;\n" : "commit;\n");
    }

    /** Workloads that need only an identity share a feeder. */
    private Optional<String> feeder(TableWorkloads table, WorkloadDraft draft) {
        boolean identified = !requests.callers().variables().isEmpty();
        if (!identified && draft.inputs().isEmpty()) {
            return Optional.empty();
        }
        String name = "feeders/" + (draft.inputs().isEmpty() ? draft.callers() : table.folder() + "/" + draft.kind())
                + ".sql";
        files.put(
                name,
                (draft.inputs().isEmpty()
                                ? new WorkloadDraft(draft.kind(), "", Map.of(), Optional.empty(), draft.callers())
                                : draft)
                        .feeder(identified));
        return Optional.of(name);
    }
}
