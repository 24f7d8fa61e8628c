package org.permbench.policy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlPhrase;

/** A database's tables, policies and functions at one moment. A name without a schema stands for those of every schema. */
public final class PolicyCatalog {
    private static final ObjectMapper JSON =
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

    private final Map<String, List<StoredTable>> tables;
    private final Map<String, List<UserFunction>> functions;
    private final Set<String> volatileBuiltIns;

    private PolicyCatalog(Queries queries, String role) throws SQLException {
        tables = rows(queries, "tables.sql", StoredTable.class, role).stream()
                .collect(Collectors.groupingBy(StoredTable::bareName, TreeMap::new, Collectors.toList()));
        functions = rows(queries, "functions.sql", UserFunction.class).stream()
                .collect(Collectors.groupingBy(UserFunction::bareName, TreeMap::new, Collectors.toList()));
        volatileBuiltIns = Set.copyOf(queries.run(
                "select proname from pg_proc where provolatile = 'v' and pronamespace = 'pg_catalog'::regnamespace"));
    }

    /** Reads it within the connection's open transaction, for the tested role. */
    public static PolicyCatalog read(Queries queries, String role) throws SQLException {
        return queries.undoing(() -> {
            queries.run("set local search_path = ''; set local jit = off");
            return new PolicyCatalog(queries, role);
        });
    }

    public Stream<StoredTable> tables() {
        return tables.values().stream().flatMap(List::stream);
    }

    public Stream<UserFunction> functions() {
        return functions.values().stream().flatMap(List::stream);
    }

    /** By its name as {@link StoredTable#name} spells it. */
    public Optional<StoredTable> table(String name) {
        return tablesNamed(SqlPhrase.of(name).get(0).name()).findFirst();
    }

    /** By the parts of a name. */
    public Stream<StoredTable> tablesNamed(List<String> name) {
        return named(tables, name, StoredTable::schema);
    }

    /** By the parts of a name. */
    public Stream<UserFunction> functionsNamed(List<String> name) {
        return named(functions, name, UserFunction::schema);
    }

    /** The functions that a call may mean: several if they differ only in their types. */
    public List<UserFunction> targets(SqlPhrase.Call call) {
        List<UserFunction> named = functionsNamed(call.function().name()).toList();
        List<UserFunction> fitting = named.stream()
                .filter(function -> function.takes(call.arguments().size()))
                .toList();
        return fitting.isEmpty() ? named : fitting;
    }

    /** The functions that a phrase itself calls. */
    public List<UserFunction> calledIn(SqlPhrase phrase) {
        return phrase.calls().stream()
                .flatMap(call -> targets(call).stream())
                .distinct()
                .toList();
    }

    /** These functions, and all that they call in turn. */
    public Set<UserFunction> reachedFrom(Collection<UserFunction> start) {
        Set<UserFunction> reached = new LinkedHashSet<>(start);
        Deque<UserFunction> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            calledIn(open.pop().source()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }

    /** The tables and views that a phrase itself names. */
    public List<StoredTable> namedIn(SqlPhrase phrase) {
        return phrase.nested()
                .flatMap(part -> IntStream.range(0, part.size())
                        .filter(i -> part.get(i).name().size() > 1
                                || (i == 0
                                        ? part.has("join")
                                        : part.slice(i - 1, i)
                                                .has("from", "join", "into", "update", "only", "using", ",")))
                        .mapToObj(part::get))
                .flatMap(token -> tablesNamed(token.name()))
                .distinct()
                .toList();
    }

    /** The names of the tables that a phrase uses, also through functions and views. */
    public Set<String> tablesBehind(SqlPhrase phrase) {
        Set<String> names = new LinkedHashSet<>();
        Deque<SqlPhrase> open = new ArrayDeque<>(List.of(phrase));
        while (!open.isEmpty()) {
            SqlPhrase next = open.pop();
            Stream.concat(Stream.of(next), reachedFrom(calledIn(next)).stream().map(UserFunction::source))
                    .flatMap(each -> namedIn(each).stream())
                    .filter(table -> names.add(table.root()))
                    .forEach(table -> open.add(SqlPhrase.of(table.definition())));
        }
        return names;
    }

    /** Why a phrase may give another value each time or change something, whatever its functions are marked as. */
    public Optional<String> sideEffect(SqlPhrase phrase) {
        Set<UserFunction> reached = reachedFrom(calledIn(phrase));
        return Stream.concat(
                        reached.stream()
                                .filter(function -> function.isVolatile()
                                        && function.source().isEmpty())
                                .map(function -> "calls " + function.name() + "()"),
                        Stream.concat(Stream.of(phrase), reached.stream().map(UserFunction::source))
                                .flatMap(this::ownSideEffects))
                .findFirst();
    }

    private Stream<String> ownSideEffects(SqlPhrase phrase) {
        boolean writes = phrase.nested()
                .anyMatch(part -> part.has(
                                "insert",
                                "update",
                                "delete",
                                "merge",
                                "truncate",
                                "create",
                                "alter",
                                "drop",
                                "notify",
                                "lock",
                                "call",
                                "set",
                                "execute")
                        || IntStream.range(0, part.size())
                                .anyMatch(i -> part.get(i).is("share")
                                        && (part.get(i - 1).is("for")
                                                || part.get(i - 1).is("key"))));
        return Stream.concat(
                writes ? Stream.of("may write or lock") : Stream.empty(),
                phrase.calls().stream()
                        .map(call -> call.function().bareName())
                        .filter(volatileBuiltIns::contains)
                        .map(name -> "calls " + name + "()"));
    }

    private static <T> Stream<T> named(Map<String, List<T>> all, List<String> name, Function<T, String> schema) {
        return name.isEmpty()
                ? Stream.empty()
                : all.getOrDefault(name.get(name.size() - 1), List.of()).stream()
                        .filter(each -> name.size() == 1 || schema.apply(each).equals(name.get(name.size() - 2)));
    }

    private static <T> List<T> rows(Queries queries, String file, Class<T> type, Object... parameters)
            throws SQLException {
        return queries.query(
                Resources.text(PolicyCatalog.class, file),
                row -> {
                    try {
                        return JSON.readValue(row.getString(1), type);
                    } catch (JsonProcessingException e) {
                        throw new IllegalStateException(e);
                    }
                },
                parameters);
    }
}
