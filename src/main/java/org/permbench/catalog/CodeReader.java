package org.permbench.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows the values in a policy or a trigger through subqueries, views, functions and their variables, and notes what is
 * compared with what. It takes any text, and skips what it does not understand: its findings are guesses for the server to
 * confirm.
 */
final class CodeReader {
    private static final int DEEPEST_CALL = 8;
    private static final Set<String> CLAUSES = Set.of(
            "and",
            "or",
            "not",
            "where",
            "on",
            "then",
            "when",
            "else",
            "if",
            "elsif",
            "select",
            "from",
            "join",
            "return",
            "into",
            "case",
            "end",
            "having",
            "limit",
            "order",
            "group",
            "union",
            "perform",
            "using",
            "begin",
            "declare",
            "loop",
            "set",
            "values",
            "returning",
            "raise",
            "with",
            ",");
    private static final Set<String> RESULTS = Set.of("select", "return", "then", "else", ",", "");
    private static final Set<String> COMPARISONS = Set.of("=", "in", "<>", "!=", "@>", "<@", "&&", "?", "?|", "?&");
    private static final Set<String> CONTAINS = Set.of("@>", "?", "?|", "?&");
    private static final Set<String> ORDERINGS = Set.of("<", ">", "<=", ">=", "is");
    private static final Set<String> NO_ALIAS = Set.of("left", "right", "inner", "full", "cross", "natural", "for");

    private final Catalog catalog;
    private final CodeFacts facts;
    private final OperandReader operands;
    private final Map<List<Object>, Set<Term>> calls = new HashMap<>();
    private final Set<Routine> running = new HashSet<>();

    CodeReader(Catalog catalog, CodeFacts facts) {
        this.catalog = catalog;
        this.facts = facts;
        this.operands = new OperandReader(this, facts);
    }

    /** Reads an expression on a table's row, or a trigger's body, and gives its value. */
    Set<Term> read(CatalogTable table, String code) {
        NameScope scope = new NameScope(table.schema());
        scope.add(table.bareName(), table);
        scope.add("new", table);
        return body(code, scope);
    }

    /** What a function of the project returns, if there is one of this name. */
    Optional<Set<Term>> call(List<String> name, List<Set<Term>> arguments) {
        return catalog.routinesNamed(name)
                .filter(routine -> !routine.view() && routine.parameters().size() >= arguments.size())
                .findFirst()
                .map(routine -> call(routine, arguments));
    }

    /** Reads one statement, or what a pair of brackets holds, and gives its value. */
    Set<Term> statement(List<Fragment> whole, NameScope outer) {
        Set<Term> values = new LinkedHashSet<>();
        for (List<Fragment> branch : Fragment.split(whole, "union")) {
            values.addAll(query(withEqualsSigns(branch), new NameScope(outer)));
        }
        return values;
    }

    private Set<Term> call(Routine routine, List<Set<Term>> arguments) {
        Set<Term> result = calls.get(List.of(routine, arguments));
        if (result != null || running.size() == DEEPEST_CALL || !running.add(routine)) {
            return result == null ? Set.of() : result;
        }
        NameScope scope = new NameScope(routine.schema());
        for (int i = 0; i < routine.parameters().size(); i++) {
            Set<Term> argument = i < arguments.size() ? arguments.get(i) : Set.of();
            scope.assign(routine.parameters().get(i), argument);
            scope.assign("$" + (i + 1), argument);
        }
        result = body(routine.body(), scope);
        running.remove(routine);
        calls.put(List.of(routine, arguments), result);
        return result;
    }

    private Set<Term> body(String code, NameScope scope) {
        List<List<Fragment>> statements = Fragment.split(Fragment.parse(code), ";");
        boolean returns = statements.stream().flatMap(List::stream).anyMatch(fragment -> fragment.is("return"));
        Set<Term> result = new LinkedHashSet<>();
        for (List<Fragment> statement : statements) {
            Set<Term> value = statement(statement, scope);
            if (!returns || statement.stream().anyMatch(fragment -> fragment.is("return"))) {
                result.addAll(value);
            }
        }
        return result;
    }

    private Set<Term> query(List<Fragment> fragments, NameScope scope) {
        Set<Integer> sources = addSources(fragments, scope);
        List<Set<Term>> results = new ArrayList<>();
        List<String> targets = new ArrayList<>();
        String clause = "";
        String opener = "";
        int start = 0;
        for (int i = 0; i <= fragments.size(); i++) {
            if (i < fragments.size() && !fragments.get(i).isAny(CLAUSES)) {
                continue;
            }
            List<Fragment> part = fragments.subList(start, i);
            if (clause.equals("into") && !part.isEmpty() && !sources.contains(start)) {
                targets.add(part.get(part.size() - 1).token().text());
            } else if (!part.isEmpty() && !sources.contains(start)) {
                Set<Term> value = part(part, scope, opener);
                if (RESULTS.contains(clause)) {
                    results.add(value);
                }
            }
            opener = i < fragments.size() ? fragments.get(i).token().text() : "";
            clause = opener.equals(",") ? clause : opener;
            if (opener.equals("select") || opener.equals("return")) {
                results.clear();
            }
            start = i + 1;
        }
        for (int i = 0; i < Math.min(targets.size(), results.size()); i++) {
            scope.assign(targets.get(i), results.get(i));
        }
        Set<Term> all = new LinkedHashSet<>();
        results.forEach(all::addAll);
        return all;
    }

    /** An assignment, a comparison or an operand. Only the last has a value that is of interest. */
    private Set<Term> part(List<Fragment> part, NameScope scope, String opener) {
        for (int i = 1; i < part.size(); i++) {
            Fragment sign = part.get(i);
            boolean assigns = sign.is(":=") || sign.is("default");
            if (!assigns && !sign.isAny(COMPARISONS) && !sign.isAny(ORDERINGS)) {
                continue;
            }
            Set<Term> right = part(part.subList(i + 1, part.size()), scope, "=");
            if (assigns && !Fragment.at(part, 1, ".")) {
                scope.assign(part.get(0).token().text(), right);
                return Set.of();
            }
            Set<Term> left = operands.value(part.subList(0, i), scope);
            if (sign.is("=")
                    && left.isEmpty()
                    && (opener.isEmpty() || opener.equals("begin") || opener.equals("declare"))) {
                scope.assign(part.get(0).token().text(), right);
            } else if (!sign.isAny(ORDERINGS)) {
                compare(left, sign, right);
            }
            return Set.of();
        }
        return operands.value(part, scope);
    }

    private void compare(Set<Term> left, Fragment sign, Set<Term> right) {
        boolean differs = sign.is("<>") || sign.is("!=");
        for (Term one : left) {
            if (sign.isAny(CONTAINS) && one instanceof Term.Input input) {
                facts.lists.putIfAbsent(input, CodeFacts.ListForm.JSON_ARRAY);
            }
            for (Term other : right) {
                // What a value must differ from is one of its options, but no row is meant to match it.
                if (!one.equals(other) && (!differs || other instanceof Term.Constant)) {
                    facts.equalities.add(new CodeFacts.Equality(one, other));
                }
            }
        }
    }

    /** Puts the query's tables in scope, and gives the places of their names. */
    private Set<Integer> addSources(List<Fragment> fragments, NameScope scope) {
        Set<Integer> places = new HashSet<>();
        boolean inFrom = false;
        for (int i = 0; i < fragments.size(); i++) {
            Fragment word = fragments.get(i);
            boolean inserts = word.is("into") && Fragment.at(fragments, i - 1, "insert");
            boolean introduces = word.is("from") || word.is("join") || word.is("update") || (inFrom && word.is(","));
            inFrom = introduces || (inFrom && !word.isAny(CLAUSES));
            List<String> name = introduces || inserts ? Fragment.name(fragments, i + 1) : List.of();
            if (name.isEmpty()) {
                continue;
            }
            places.add(i + 1);
            int after = i + 2 * name.size();
            if (inserts) {
                catalog.tableNamed(name, scope.schema).ifPresent(table -> facts.written.add(table.name()));
            } else if (Fragment.at(fragments, after, "(")) {
                Set<Term> value = operands.value(fragments.subList(i + 1, after + 1), scope);
                scope.assign(alias(fragments, after + 1, name), value);
                scope.assign("value", value);
                scope.assign("*", value);
            } else {
                String alias = alias(fragments, after, name);
                tablesBehind(name, scope).forEach(table -> scope.add(alias, table));
            }
        }
        return places;
    }

    private List<CatalogTable> tablesBehind(List<String> name, NameScope scope) {
        Optional<CatalogTable> table = catalog.tableNamed(name, scope.schema);
        if (table.isPresent()) {
            facts.read.add(table.get().name());
            return List.of(table.get());
        }
        Optional<Routine> view =
                catalog.routinesNamed(name).filter(Routine::view).findFirst();
        NameScope inner = new NameScope(scope.schema);
        if (view.isPresent() && running.add(view.get())) {
            body(view.get().body(), inner);
            running.remove(view.get());
        }
        return inner.tablesSeen();
    }

    private static String alias(List<Fragment> fragments, int after, List<String> name) {
        int at = Fragment.at(fragments, after, "as") ? after + 1 : after;
        boolean given = at < fragments.size()
                && fragments.get(at).token().isName()
                && !fragments.get(at).isAny(CLAUSES)
                && !fragments.get(at).isAny(NO_ALIAS);
        return given ? fragments.get(at).token().text() : name.get(name.size() - 1);
    }

    /**
     * Writes {@code is [not] distinct from} as a sign, and {@code not in} as {@code in}. It also opens the brackets that the
     * server prints around joins.
     */
    private static List<Fragment> withEqualsSigns(List<Fragment> fragments) {
        List<Fragment> plain = new ArrayList<>();
        for (int i = 0; i < fragments.size(); i++) {
            Fragment fragment = fragments.get(i);
            if (fragment.is("from") && Fragment.at(fragments, i - 1, "distinct")) {
                boolean equal = Fragment.at(fragments, i - 2, "not");
                plain.subList(Math.max(0, plain.size() - (equal ? 3 : 2)), plain.size())
                        .clear();
                plain.addAll(Fragment.parse(equal ? "=" : "<>"));
            } else if (fragment.is("(") && isJoin(fragment.inner())) {
                plain.addAll(withEqualsSigns(fragment.inner()));
            } else if (!fragment.is("lateral") && !(fragment.is("not") && Fragment.at(fragments, i + 1, "in"))) {
                plain.add(fragment);
            }
        }
        return plain;
    }

    private static boolean isJoin(List<Fragment> fragments) {
        return fragments.stream().anyMatch(fragment -> fragment.is("join"))
                && fragments.stream().noneMatch(fragment -> fragment.is("select"));
    }
}
