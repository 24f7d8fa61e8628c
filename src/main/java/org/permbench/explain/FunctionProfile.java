package org.permbench.explain;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.policy.UserFunction;
import org.permbench.result.QueryPlan;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** Where a statement's time goes inside functions and triggers, from {@code track_functions} and {@code auto_explain}. */
final class FunctionProfile {
    /** Each call sends its plans, so the statement is cut short once it has shown what it does. */
    private static final long WATCH_MS = 100;

    private static final long LONGEST_WATCH_MS = 3000;
    private static final int MOST_LISTED = 10;
    private static final Pattern CONTEXT =
            Pattern.compile("(?m)^(?:SQL function \"(.+?)\"|PL/pgSQL function (.+?)\\()");
    private static final Pattern LOGGED = Pattern.compile("(?s)duration: ([\\d.]+) ms\\s+plan:\\s*(.*)");

    /** A statement inside functions, the innermost first, with the plan of its longest run. */
    record Inner(List<String> functions, double meanMs, JsonNode explained) {
        /** Empty for the check of a foreign key. */
        String function() {
            return functions.isEmpty() ? "" : functions.get(0) + "()";
        }
    }

    private record Logged(List<String> functions, double ms, JsonNode explained) {}

    /** Empty where the server would not tell, like {@link #statements}. */
    Optional<List<QueryPlan.FunctionTime>> times = Optional.empty();

    Optional<List<Inner>> statements = Optional.empty();

    /** It stays empty unless the owner is a superuser, or may change the settings. */
    void measure(OwnerSession session, ExplainedStatement statement) {
        try {
            times = Optional.of(session.asOwner(() -> time(session, statement)));
            statements = Optional.of(session.asOwner(() -> watch(session, statement)));
        } catch (SQLException refused) {
            // The plan says what stayed unseen.
        }
    }

    Optional<QueryPlan.FunctionTime> of(UserFunction function) {
        return times.orElse(List.of()).stream()
                .filter(time -> time.name().equals(function.name()))
                .findFirst();
    }

    List<QueryPlan.NestedStatement> nested() {
        return statements.orElse(List.of()).stream()
                .limit(MOST_LISTED)
                .map(inner -> new QueryPlan.NestedStatement(
                        inner.function(),
                        inner.explained().path("Query Text").asText().strip(),
                        inner.meanMs(),
                        PlanNode.top(inner.explained()).outline().stripTrailing()))
                .toList();
    }

    private static List<QueryPlan.FunctionTime> time(OwnerSession session, ExplainedStatement statement)
            throws SQLException {
        Queries queries = session.queries();
        queries.run("set local track_functions = 'all'");
        session.resumeRole();
        // Deferred triggers would otherwise wait for a commit that never comes.
        Queries.Trial<List<String>> run = () ->
                queries.run("explain (analyze, timing off) " + statement.sql + "\n; set constraints all immediate");
        if (statement.isQuick()) {
            queries.undoing(run); // A function is compiled at its first call.
        }
        Map<String, QueryPlan.FunctionTime> before = counters(queries);
        long start = System.nanoTime();
        queries.undoing(run);
        double ms = (System.nanoTime() - start) / 1e6;
        return counters(queries).values().stream()
                .map(after -> since(
                        after, before.getOrDefault(after.name(), new QueryPlan.FunctionTime("", "", 0, 0, 0, 0)), ms))
                .filter(time -> time.calls() > 0)
                .sorted(Comparator.comparingDouble(QueryPlan.FunctionTime::totalMs)
                        .reversed())
                .toList();
    }

    private static QueryPlan.FunctionTime since(
            QueryPlan.FunctionTime after, QueryPlan.FunctionTime before, double ms) {
        double total = after.totalMs() - before.totalMs();
        return new QueryPlan.FunctionTime(
                after.name(),
                after.volatility(),
                after.calls() - before.calls(),
                total,
                after.selfMs() - before.selfMs(),
                Math.min(1, total / ms));
    }

    private static Map<String, QueryPlan.FunctionTime> counters(Queries queries) throws SQLException {
        return queries
                .run(
                        Resources.text(FunctionProfile.class, "function-times.sql"),
                        row -> new QueryPlan.FunctionTime(
                                row.getString("name"),
                                row.getString("volatility"),
                                row.getLong("calls"),
                                row.getDouble("total_ms"),
                                row.getDouble("self_ms"),
                                0))
                .stream()
                .collect(Collectors.toMap(QueryPlan.FunctionTime::name, time -> time));
    }

    private List<Inner> watch(OwnerSession session, ExplainedStatement statement) throws SQLException {
        long longestCallMs = Math.round(times.orElseThrow().stream()
                .mapToDouble(time -> time.totalMs() / (double) time.calls())
                .max()
                .orElse(0));
        boolean slowCalls = 2 * longestCallMs > WATCH_MS;
        Queries queries = session.queries();
        queries.run(Resources.text(FunctionProfile.class, "log-nested-plans.sql")
                + "set local auto_explain.log_min_duration = " + (slowCalls ? 1 : 0));
        session.resumeRole();
        Map<List<String>, List<Logged>> byStatement = new LinkedHashMap<>();
        try (Statement sent = queries.connection().createStatement()) {
            sent.setEscapeProcessing(false);
            try {
                queries.undoing(() -> sent.execute("set local statement_timeout = "
                        + (slowCalls ? Math.min(LONGEST_WATCH_MS, 2 * longestCallMs) : WATCH_MS)
                        + "; explain (analyze, timing off) " + statement.sql + "\n; set local statement_timeout = 0"
                        + "; set constraints all immediate"));
            } catch (SQLException cutShort) {
                // The plans so far have arrived.
            }
            for (SQLWarning notice = sent.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                logged(notice)
                        .ifPresent(logged -> byStatement
                                .computeIfAbsent(
                                        List.of(
                                                logged.functions().toString(),
                                                logged.explained()
                                                        .path("Query Text")
                                                        .asText()),
                                        key -> new ArrayList<>())
                                .add(logged));
            }
        }
        return byStatement.values().stream()
                .sorted(Comparator.comparingDouble(
                        runs -> -runs.stream().mapToDouble(Logged::ms).sum()))
                .map(runs -> new Inner(
                        runs.get(0).functions(),
                        runs.stream().mapToDouble(Logged::ms).average().orElseThrow(),
                        Collections.max(runs, Comparator.comparingDouble(Logged::ms))
                                .explained()))
                .toList();
    }

    /** A statement without a context is the main one. */
    private static Optional<Logged> logged(SQLWarning notice) throws SQLException {
        ServerErrorMessage message = notice instanceof PSQLWarning warning ? warning.getServerErrorMessage() : null;
        String where = message == null ? null : message.getWhere();
        Matcher logged = LOGGED.matcher(message == null ? "" : String.valueOf(message.getMessage()));
        if (where == null || !logged.matches()) {
            return Optional.empty();
        }
        List<String> functions = CONTEXT.matcher(where)
                .results()
                .map(frame -> Objects.requireNonNullElse(frame.group(1), frame.group(2)))
                .toList();
        return Optional.of(new Logged(functions, Double.parseDouble(logged.group(1)), PlanNode.parse(logged.group(2))));
    }
}
