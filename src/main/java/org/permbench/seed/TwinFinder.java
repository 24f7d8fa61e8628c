package org.permbench.seed;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.script.Script;
import org.permbench.script.SqlText;
import org.permbench.script.Value;
import org.permbench.suite.Answer;
import org.permbench.suite.Workload;

/** Finds the simplest statement that gives a workload's answers without the policies. An {@link SQLException} says why there is none. */
final class TwinFinder {

    private static final int MOST_ROWS = 50;

    /** A longer list would cost more to send than its rows do to read. */
    private static final int MOST_VALUES = 50_000;

    private static final Pattern SET_ROLE = Pattern.compile(
            "(?i)((?:^|;)(?:\\s|--.*+)*+set\\s+(?:local\\s+|session\\s+)?role\\s+(?:to\\s+|=\\s*)?)(\"[^\"]*\"|'[^']*'|:?[\\w$]+)");
    private static final Pattern SET_CONFIG =
            Pattern.compile("(?i)(\\bset_config\\s*\\(\\s*'role'(?:::text)?\\s*,)[^,]*");

    /** One feeder row under the policies: every variable that the script used, and the reply. */
    private record DrawnRow(Map<String, Value> variables, Replay.MainReply reply) {}

    /** Keeps a table to the rows whose column has one of the values, which are an array for each sample. */
    private record Filter(NamedTable table, String column, List<String> values) {}

    private final VariantDatabase database;
    private final Workload workload;
    private final Job job;
    private final Client bound;
    private final Client owner;
    private final List<DrawnRow> samples = new ArrayList<>();
    private List<NamedTable> tables = List.of();
    private int mainLine;

    TwinFinder(VariantDatabase database, Workload workload, Job job, Client bound, Client owner) {
        this.database = database;
        this.workload = workload;
        this.job = job;
        this.bound = bound;
        this.owner = owner;
    }

    UnprotectedTwin find(Duration time) throws SQLException {
        List<String> forced = owner.session()
                .queries()
                .run("select oid::regclass from pg_class where relrowsecurity and row_security_active(oid)");
        if (!forced.isEmpty()) {
            throw new SQLException(
                    "policies bind the owner too, on " + forced.get(0) + ". Connect as a role with BYPASSRLS");
        }
        drawSamples(time);
        Optional<UnprotectedTwin> twin = tryWith(List.of(), "the same statement");
        if (twin.isEmpty()
                && tables.size() == 1
                && !tables.get(0).key().isEmpty()
                && samples.get(0)
                        .reply()
                        .columns()
                        .keySet()
                        .containsAll(tables.get(0).key())) {
            twin = tryWith(returnedKeys(tables.get(0)), "the rows that it returned, by their keys");
        }
        if (twin.isEmpty()
                && !tables.isEmpty()
                && !samples.get(0).reply().columns().isEmpty()) {
            List<Filter> filters = new ArrayList<>();
            for (NamedTable table : tables) {
                visibleRows(table).ifPresent(filters::add);
            }
            twin = tryWith(
                    filters,
                    "the visible rows, by "
                            + filters.stream().map(Filter::column).distinct().collect(Collectors.joining(" and ")));
        }
        return twin.orElseThrow(
                () -> new SQLException("no statement was found that gives its answers without the policies"));
    }

    private void drawSamples(Duration time) throws SQLException {
        long deadline = System.nanoTime() + time.toNanos();
        // A script without a feeder draws its own inputs.
        List<Integer> places = job.feed().columns().isEmpty()
                ? Collections.nCopies(MOST_ROWS, 0)
                : Replay.sample(job.feed(), MOST_ROWS);
        for (int i = 0; i < places.size() && (i == 0 || System.nanoTime() - deadline < 0); i++) {
            List<Value> row = job.feed().rows().get(places.get(i));
            try (Replay replay = new Replay(bound, job, row, database.timeout())) {
                Map<String, Value> variables = new TreeMap<>();
                replay.transcript
                        .statements()
                        .forEach(sent -> sent.inputs().forEach((name, text) -> variables.put(name, Feed.value(text))));
                variables.keySet().removeAll(database.variables().keySet());
                IntStream.range(0, row.size())
                        .forEach(column -> variables.put(job.feed().columns().get(column), row.get(column)));
                variables.keySet().removeIf(Feed::isAnswer);
                if (i == 0) {
                    mainLine = replay.main.line();
                    tables = NamedTable.in(replay.main.sql(), replay.queries);
                }
                Replay.MainReply reply = replay.runMain();
                if (replay.commitsWrites()) {
                    throw new SQLException("it commits what it writes, which must not happen twice");
                }
                if (replay.main.line() == mainLine
                        && (i == 0
                                || variables
                                        .keySet()
                                        .equals(samples.get(0).variables().keySet()))) {
                    samples.add(new DrawnRow(variables, reply));
                }
            }
        }
    }

    private List<Filter> returnedKeys(NamedTable table) {
        return table.key().stream()
                .filter(table.types()::containsKey)
                .map(column -> new Filter(
                        table,
                        column,
                        samples.stream()
                                .map(sample -> sample.reply().cells(Optional.of(column)).stream()
                                        .distinct()
                                        .map(cell -> cell == null
                                                ? "NULL"
                                                : '"' + cell.replaceAll("[\\\\\"]", "\\\\$0") + '"')
                                        .collect(Collectors.joining(",", "{", "}")))
                                .toList()))
                .toList();
    }

    /** By the indexed column that names exactly those rows with the fewest values. Empty if there are too many. */
    private Optional<Filter> visibleRows(NamedTable table) throws SQLException {
        List<Filter> filters = new ArrayList<>();
        List<Long> counts = new ArrayList<>();
        table.types().keySet().forEach(column -> filters.add(new Filter(table, column, new ArrayList<>())));
        for (DrawnRow sample : samples) {
            String lists = filters.stream()
                    .map(filter ->
                            ", case when count(distinct %1$s) <= %2$s then coalesce(array_agg(distinct %1$s)::text, '{}') end"
                                    .formatted(SqlText.identifier(filter.column()), MOST_VALUES))
                    .collect(Collectors.joining());
            try (Replay replay = new Replay(
                    bound, pinned(sample), List.copyOf(sample.variables().values()), database.timeout())) {
                long visible = replay.queries
                        .run("select count(*)" + lists + " from " + table.name(), row -> {
                            for (int i = 0; i < filters.size(); i++) {
                                filters.get(i).values().add(Objects.requireNonNullElse(row.getString(i + 2), ""));
                            }
                            return row.getLong(1);
                        })
                        .get(0);
                filters.removeIf(filter -> filter.values().contains(""));
                counts.add(visible);
            }
        }
        filters.sort(Comparator.comparingLong(filter -> filter.values().stream()
                .mapToLong(values -> values.split(filter.column().equals("ctid") ? "\",\"" : ",", -1).length)
                .sum()));
        for (Filter filter : filters) {
            if (isExact(filter, counts)) {
                return Optional.of(filter);
            }
        }
        return Optional.empty();
    }

    private boolean isExact(Filter filter, List<Long> counts) throws SQLException {
        for (int i = 0; i < samples.size(); i++) {
            String sql = "select count(*) from " + filter.table().name() + " where "
                    + condition(filter, SqlText.literal(filter.values().get(i)));
            if (!owner.session().queries().run(sql).contains(counts.get(i).toString())) {
                return false;
            }
        }
        return true;
    }

    private static String condition(Filter filter, String array) {
        return SqlText.identifier(filter.column()) + " = any (" + array + "::"
                + filter.table().types().get(filter.column()) + "[])";
    }

    /** The workload's own script with a sample's variables, so that it draws nothing anew. */
    private Job pinned(DrawnRow sample) {
        return job(
                workload.script(),
                new Feed(
                        List.copyOf(sample.variables().keySet()),
                        List.of(List.copyOf(sample.variables().values()))));
    }

    private Optional<UnprotectedTwin> tryWith(List<Filter> filters, String method) {
        List<String> columns = new ArrayList<>(samples.get(0).variables().keySet());
        Map<NamedTable, String> conditions = new LinkedHashMap<>();
        for (Filter filter : filters) {
            columns.add("visible_" + columns.size());
            conditions.merge(
                    filter.table(),
                    condition(filter, ":" + columns.get(columns.size() - 1)),
                    (one, other) -> one + " and " + other);
        }
        columns.add("expect_rows");
        List<List<Value>> rows = new ArrayList<>();
        for (DrawnRow sample : samples) {
            List<Value> row = new ArrayList<>(sample.variables().values());
            filters.forEach(filter -> row.add(new Value.Data(filter.values().get(rows.size()))));
            row.add(new Value.Int(sample.reply().count()));
            rows.add(row);
        }
        Job twin = job(
                ScriptEdit.of(workload.script(), (line, sql) -> {
                    String text = SET_CONFIG
                            .matcher(SET_ROLE.matcher(sql).replaceAll("$1none"))
                            .replaceAll("$1 'none'");
                    for (Map.Entry<NamedTable, String> condition : conditions.entrySet()) {
                        text = line == mainLine ? condition.getKey().restrict(text, condition.getValue()) : text;
                    }
                    return text;
                }),
                new Feed(columns, rows));
        return IntStream.range(0, rows.size())
                        .allMatch(i -> agrees(twin, rows.get(i), samples.get(i).reply()))
                ? Optional.of(new UnprotectedTwin(
                        twin, tables.isEmpty() ? "" : tables.get(0).name(), method))
                : Optional.empty();
    }

    private boolean agrees(Job twin, List<Value> row, Replay.MainReply expected) {
        try (Replay replay = new Replay(owner, twin, row, database.timeout())) {
            boolean unbound =
                    replay.queries.run("select current_user = session_user").contains("t");
            Replay.MainReply reply = replay.runMain();
            return unbound && reply.count() == expected.count() && tally(reply).equals(tally(expected));
        } catch (SQLException refused) {
            return false;
        }
    }

    private Map<String, Long> tally(Replay.MainReply reply) {
        return reply.cells(workload.answer().column()).stream()
                .collect(Collectors.groupingBy(String::valueOf, Collectors.counting()));
    }

    private Job job(Script script, Feed feed) {
        Answer answer = new Answer(
                workload.answer().statement(),
                workload.answer().column(),
                workload.answer().ordered());
        return new Job(
                workload.name(),
                database.retarget(script),
                null,
                answer,
                feed,
                database.variables().keySet(),
                database.protocol());
    }
}
