package org.permbench.generate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.TableCommand;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;
import org.permbench.synthesize.SeededTable;

/**
 * Writes the ways in which each of a table's workloads might work, the most natural first.
 *
 * @param privileges the columns on which the role may use each command
 */
record WorkloadDrafts(SeededTable seeded, Map<TableCommand, List<String>> privileges, Requests requests) {
    static final int PAGE_SIZE = 20;

    private static final int COLUMNS_TO_UPDATE = 3;

    List<WorkloadDraft> of(WorkloadDraft.Kind kind) {
        String table = seeded.table().name();
        List<WorkloadDraft> drafts = new ArrayList<>();
        switch (kind) {
            case PAGE ->
                drafts.add(plain(
                        kind,
                        "select " + selected() + " from " + table + (key().isEmpty() ? "" : " order by " + names(key()))
                                + " limit " + PAGE_SIZE));
            case COUNT -> drafts.add(plain(kind, "select count(*) from " + table));
            case ROW -> drafts.addAll(byKey(kind, "select " + selected() + " from " + table));
            case INSERT ->
                seeded.newRows().forEach(row -> drafts.addAll(List.of(insert(row, false), insert(row, true))));
            case UPDATE ->
                updatable()
                        .forEach(column -> drafts.addAll(
                                byKey(kind, "update " + table + " set " + column.sql() + " = " + column.sql())));
            case DELETE -> drafts.addAll(byKey(kind, "delete from " + table));
        }
        // A search for a row under a slow policy takes long, so it comes last.
        return Stream.of(WorkloadDraft.EVERYONE, WorkloadDraft.FOUNDERS, WorkloadDraft.NEWCOMERS)
                .flatMap(callers -> drafts.stream()
                        .limit(
                                !callers.equals(WorkloadDraft.NEWCOMERS)
                                        ? drafts.size()
                                        : kind == WorkloadDraft.Kind.INSERT ? 2 : 0)
                        .map(draft -> draft.by(callers)))
                .distinct()
                .sorted(Comparator.comparing(WorkloadDraft::searches))
                .toList();
    }

    /** The readable columns that find one row. */
    List<CatalogColumn> key() {
        List<CatalogColumn> key = seeded.table().rowKey();
        return allowed(TableCommand.SELECT).containsAll(key) ? key : List.of();
    }

    private List<CatalogColumn> allowed(TableCommand command) {
        return seeded.table().columns().stream()
                .filter(column -> privileges.getOrDefault(command, List.of()).contains(column.name()))
                .toList();
    }

    /** The first column is the one that is checked, so it is the key's last, which tells rows apart best. */
    private String selected() {
        List<CatalogColumn> columns = new ArrayList<>(allowed(TableCommand.SELECT));
        List<CatalogColumn> first = key().isEmpty() ? List.of() : List.of(key().get(key().size() - 1));
        columns.removeAll(first);
        columns.addAll(0, first);
        return columns.equals(seeded.table().columns()) ? "*" : names(columns);
    }

    private static WorkloadDraft plain(WorkloadDraft.Kind kind, String statement) {
        return new WorkloadDraft(kind, statement, Map.of(), Optional.empty(), WorkloadDraft.EVERYONE);
    }

    private Stream<CatalogColumn> updatable() {
        return allowed(TableCommand.UPDATE).stream()
                .filter(column -> !column.generated() && !column.alwaysIdentity())
                .sorted(Comparator.comparing((CatalogColumn column) ->
                                !allowed(TableCommand.SELECT).contains(column))
                        .thenComparing(column -> key().contains(column) || seeded.isTestedByPolicies(column))
                        .thenComparing(column -> seeded.table().keys().stream()
                                .anyMatch(key -> key.columns().contains(column.name())))
                        .thenComparing(column -> !column.isText()))
                .limit(COLUMNS_TO_UPDATE);
    }

    /** On the caller's own row, or else on the first that the policies let the caller at. Where others refer to its rows, a spare one is deleted. */
    private List<WorkloadDraft> byKey(WorkloadDraft.Kind kind, String start) {
        List<CatalogColumn> key = key();
        if (key.isEmpty()) {
            return List.of(new WorkloadDraft(
                    kind,
                    start + " where ctid = :key_ctid::tid",
                    Map.of("key_ctid", reachable(kind, "ctid", "ctid")),
                    Optional.empty(),
                    WorkloadDraft.EVERYONE));
        }
        Map<CatalogColumn, String> variables = variables("key_", key);
        String statement = start + " where "
                + key.stream()
                        .map(column -> column.sql() + " = " + typed(variables.get(column), column))
                        .collect(Collectors.joining(" and "));
        BiFunction<Function<CatalogColumn, String>, Optional<String>, WorkloadDraft> draft = (value, rows) -> {
            Map<String, String> inputs = new LinkedHashMap<>();
            variables.forEach((column, variable) -> inputs.put(variable, value.apply(column)));
            return new WorkloadDraft(kind, statement, inputs, rows, WorkloadDraft.EVERYONE);
        };
        if (kind == WorkloadDraft.Kind.DELETE && seeded.hasSpares()) {
            return List.of(draft.apply(seeded::numbered, Optional.of(beyond(1))));
        }
        return List.of(
                draft.apply(seeded::own, Optional.empty()),
                draft.apply(column -> reachable(kind, column.sql(), names(key)), Optional.empty()));
    }

    private String reachable(WorkloadDraft.Kind kind, String column, String order) {
        String role = Optional.ofNullable(requests.callers().variables().get(Term.Input.ROLE.setting()))
                .map(variable -> "i." + variable)
                .orElse(":'role'");
        // Locking a row takes the update policies too.
        return WorkloadDraft.SEARCH + "(r, " + role + ", "
                + SqlText.literal("select " + column + " from " + seeded.table().name() + " order by " + order
                        + " limit 1" + (kind == WorkloadDraft.Kind.UPDATE ? " for key share" : ""))
                + ")";
    }

    /** An application leaves out the columns that have a default, unless that does not work. */
    private WorkloadDraft insert(Map<CatalogColumn, String> row, boolean everyColumn) {
        List<CatalogColumn> columns = allowed(TableCommand.INSERT).stream()
                .filter(column -> row.containsKey(column) && !column.alwaysIdentity())
                .filter(column -> everyColumn
                        || !column.hasDefault()
                        || (seeded.isTestedByPolicies(column) && !key().equals(List.of(column))))
                .toList();
        Map<CatalogColumn, String> variables = variables("new_", columns);
        Map<String, String> inputs = new LinkedHashMap<>();
        variables.forEach((column, variable) -> inputs.put(variable, row.get(column)));
        String values = columns.isEmpty()
                ? " default values"
                : " (" + names(columns) + ")\nvalues ("
                        + columns.stream()
                                .map(column -> typed(variables.get(column), column))
                                .collect(Collectors.joining(", "))
                        + ")";
        return new WorkloadDraft(
                WorkloadDraft.Kind.INSERT,
                "insert into " + seeded.table().name() + values,
                inputs,
                Optional.of(beyond(2)),
                WorkloadDraft.EVERYONE);
    }

    private String beyond(int lap) {
        return "permbench.beyond(c, " + seeded.size() + ", " + lap + ")";
    }

    private static Map<CatalogColumn, String> variables(String prefix, List<CatalogColumn> columns) {
        Map<CatalogColumn, String> variables = new LinkedHashMap<>();
        for (CatalogColumn column : columns) {
            String name = prefix + column.name().toLowerCase(Locale.ROOT).replaceAll("\\W", "_");
            name = name.substring(0, Math.min(name.length(), 56));
            variables.put(column, variables.containsValue(name) ? name + variables.size() : name);
        }
        return variables;
    }

    /** A feeder's integer is pasted without quotes, and only some types can be cast from one. */
    private static String typed(@Nullable String variable, CatalogColumn column) {
        boolean direct = column.isText()
                || column.isNumber()
                || column.isTime()
                || column.isBoolean()
                || column.array()
                || column.base().equals("uuid");
        return ":" + variable + (direct ? "" : "::text") + "::" + column.type();
    }

    private static String names(List<CatalogColumn> columns) {
        return columns.stream().map(CatalogColumn::sql).collect(Collectors.joining(", "));
    }
}
