package org.permbench.policy;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogObjects;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlPhrase;

/** A database's tables, policies and functions at one moment. A name without a schema stands for those of every schema. */
public final class PolicyCatalog {
    private final CatalogObjects<StoredTable> tables;
    private final CatalogObjects<UserFunction> functions;
    private final Set<String> volatileBuiltIns;

    private PolicyCatalog(Queries queries, String role) throws SQLException {
        tables = new CatalogObjects<>(CatalogObjects.read(queries, "tables.sql", StoredTable.class, role));
        functions = new CatalogObjects<>(CatalogObjects.read(queries, "functions.sql", UserFunction.class));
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
        return tables.all();
    }

    public Stream<UserFunction> functions() {
        return functions.all();
    }

    /** By its name as {@link StoredTable#name} spells it. */
    public Optional<StoredTable> table(String name) {
        return tablesNamed(SqlPhrase.of(name).get(0).name()).findFirst();
    }

    /** By the parts of a name. */
    public Stream<StoredTable> tablesNamed(List<String> name) {
        return tables.named(name);
    }

    /** By the parts of a name. */
    public Stream<UserFunction> functionsNamed(List<String> name) {
        return functions.named(name);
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
}
