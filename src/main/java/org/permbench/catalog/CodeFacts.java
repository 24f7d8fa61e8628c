package org.permbench.catalog;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What some policies or triggers read and compare, with all the functions and views that they use. */
public final class CodeFacts {
    /** Two values that are tested for being equal, or for one holding the other. */
    public record Equality(Term left, Term right) {}

    /** How an input holds several values. */
    public enum ListForm {
        JSON_ARRAY,
        /** By commas or the like, so that a list of one is just that value. */
        SEPARATED,
        SQL_ARRAY
    }

    final Set<Equality> equalities = new LinkedHashSet<>();
    final Set<Term.Stored> columns = new LinkedHashSet<>();
    final Set<Term.Input> inputs = new LinkedHashSet<>();
    final Map<Term.Input, ListForm> lists = new HashMap<>();
    final Map<Term, String> casts = new LinkedHashMap<>();
    final Map<Term, List<String>> patterns = new HashMap<>();
    final Set<String> read = new LinkedHashSet<>();
    final Set<String> written = new LinkedHashSet<>();

    public static CodeFacts ofPolicies(Catalog catalog, Collection<CatalogTable> tables) {
        CodeFacts facts = new CodeFacts();
        CodeReader reader = new CodeReader(catalog, facts);
        for (CatalogTable table : tables) {
            for (CatalogPolicy policy : table.policies()) {
                reader.read(table, policy.using());
                reader.read(table, policy.check());
            }
        }
        return facts;
    }

    /** Of conditions on a table's row, or of the bodies of its triggers. */
    public static CodeFacts of(Catalog catalog, CatalogTable table, List<String> code) {
        CodeFacts facts = new CodeFacts();
        CodeReader reader = new CodeReader(catalog, facts);
        code.forEach(text -> reader.read(table, text));
        return facts;
    }

    /** Adds that a column whose default is an input, such as {@code auth.uid()}, is meant to equal it. */
    public CodeFacts withDefaults(Catalog catalog) {
        for (CatalogTable table : catalog.tables()) {
            for (CatalogColumn column : table.columns()) {
                for (Term term : new CodeReader(catalog, new CodeFacts()).read(table, column.defaultSql())) {
                    if (term instanceof Term.Input input && inputs.contains(input) && !column.isJson()) {
                        equalities.add(new Equality(new Term.Stored(table.name(), column.name()), input));
                    }
                }
            }
        }
        return this;
    }

    public Set<Equality> equalities() {
        return equalities;
    }

    /** The terms of one kind that this one is compared with. */
    public <T extends Term> List<T> comparedWith(Term term, Class<T> kind) {
        return equalities.stream()
                .flatMap(each -> each.left().equals(term)
                        ? Stream.of(each.right())
                        : each.right().equals(term) ? Stream.of(each.left()) : Stream.empty())
                .filter(kind::isInstance)
                .map(kind::cast)
                .distinct()
                .toList();
    }

    public Set<Term.Stored> columns() {
        return columns;
    }

    public boolean reads(String table, String column) {
        return columns.contains(new Term.Stored(table, column));
    }

    /** Without those that only lead to others, as a token does to its claims. */
    public List<Term.Input> inputs() {
        return inputs.stream()
                .filter(input -> inputs.stream()
                        .noneMatch(other -> other.setting().equals(input.setting())
                                && other.path().size() > input.path().size()
                                && other.path().subList(0, input.path().size()).equals(input.path())))
                .toList();
    }

    public Optional<ListForm> listForm(Term.Input input) {
        return Optional.ofNullable(lists.get(input));
    }

    /** The type other than text that an input or a column is cast to, or an empty name. */
    public String castOf(Term term) {
        return casts.getOrDefault(term, "");
    }

    /** The regular expressions that a column is matched against. */
    public List<String> patterns(Term.Stored column) {
        return patterns.getOrDefault(column, List.of());
    }

    /** The tables that the code queries. */
    public Set<String> tablesRead() {
        return read;
    }

    /** The tables that the code inserts into. */
    public Set<String> tablesWritten() {
        return written;
    }
}
