package org.permbench.catalog;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.permbench.script.SqlToken;

/** Finds where the value of one operand comes from. Casts, and most built-in functions, pass a value on. */
final class OperandReader {
    private static final Set<String> ROLE_WORDS = Set.of("current_user", "current_role", "user");
    private static final Set<String> FILLERS =
            Set.of("distinct", "query", "next", "null", "array", "atomic", "all", "strict");
    private static final Set<String> TYPE_WORDS = Set.of("varying", "precision", "without", "time", "zone");
    private static final Set<String> STEPS = Set.of("->", "->>", "#>", "#>>");
    private static final Set<String> KEEP_CONSTANTS =
            Set.of("any", "all", "array", "in", "lower", "upper", "cast", "to_jsonb", "unnest");
    private static final Set<String> SPLITTERS = Set.of("split_part", "string_to_array", "regexp_split_to_array");
    private static final Set<String> OPAQUE =
            Set.of("exists", "count", "length", "char_length", "array_length", "cardinality", "jsonb_typeof");

    private final CodeReader code;
    private final CodeFacts facts;

    OperandReader(CodeReader code, CodeFacts facts) {
        this.code = code;
        this.facts = facts;
    }

    Set<Term> value(List<Fragment> fragments, NameScope scope) {
        Set<Term> value = Set.of();
        String operator = "";
        int i = 0;
        while (i < fragments.size()) {
            Fragment fragment = fragments.get(i);
            List<String> name = Fragment.name(fragments, i);
            int next = i + Math.max(1, 2 * name.size() - 1);
            Set<Term> read = null;
            if (fragment.is("::") || (fragment.is("as") && !Fragment.at(fragments, i + 1, "("))) {
                next = cast(fragments, i + 1, value);
            } else if (!name.isEmpty() && Fragment.at(fragments, next, "(")) {
                read = call(name, fragments.get(next++).inner(), scope);
            } else if (!name.isEmpty()) {
                read = fragment.isAny(FILLERS) ? null : named(fragment, name, scope);
            } else if (fragment.is("(") || (fragment.is("[") && Fragment.at(fragments, i - 1, "array"))) {
                read = code.statement(fragment.inner(), scope);
            } else if (fragment.token().sort() != SqlToken.Sort.SYMBOL) {
                read = Set.of(new Term.Constant(fragment.token().text()));
            } else if (fragment.is("*") && value.isEmpty()) {
                read = scope.variables.get("*");
            } else if (!fragment.is("[")) {
                operator = fragment.token().text();
            }
            if (read != null) {
                value = combine(value, operator, read);
                operator = "";
            }
            i = next;
        }
        return value;
    }

    private Set<Term> named(Fragment first, List<String> name, NameScope scope) {
        if (name.size() == 1 && first.isAny(ROLE_WORDS)) {
            return input(Term.Input.ROLE);
        }
        if (first.is("true") || first.is("false")) {
            return Set.of(new Term.Constant(name.get(0)));
        }
        Set<Term> value = scope.resolve(name);
        all(value, Term.Stored.class).forEach(column -> facts.columns.add(column.whole()));
        return value;
    }

    /** Notes what a value is cast to, and gives the place after the type's name. */
    private int cast(List<Fragment> fragments, int start, Set<Term> value) {
        List<String> type = Fragment.name(fragments, start);
        int next = start + Math.max(0, 2 * type.size() - 1);
        while (next < fragments.size()
                && (fragments.get(next).isAny(TYPE_WORDS) || fragments.get(next).is("("))) {
            next++;
        }
        boolean array = Fragment.at(fragments, next, "[");
        if (array) {
            all(value, Term.Input.class).forEach(input -> facts.lists.putIfAbsent(input, CodeFacts.ListForm.SQL_ARRAY));
        }
        if (!type.isEmpty() && !type.get(0).matches("text|varchar|character")) {
            value.forEach(term -> facts.casts.putIfAbsent(term, type.get(type.size() - 1)));
        }
        return next;
    }

    private Set<Term> call(List<String> name, List<Fragment> inner, NameScope scope) {
        String function = name.get(name.size() - 1);
        boolean query = Fragment.at(inner, 0, "select") || Fragment.at(inner, 0, "with");
        List<Set<Term>> arguments = (query ? List.of(inner) : Fragment.split(inner, ","))
                .stream()
                        .filter(argument -> !argument.isEmpty())
                        .map(argument -> code.statement(
                                Fragment.at(argument, 1, "=>") ? argument.subList(2, argument.size()) : argument,
                                scope))
                        .toList();
        return code.call(name, arguments)
                .orElseGet(() -> arguments.isEmpty() ? Set.of() : builtIn(function, arguments));
    }

    private Set<Term> builtIn(String function, List<Set<Term>> arguments) {
        Set<Term> first = arguments.get(0);
        Set<Term> value = new LinkedHashSet<>();
        if (function.equals("current_setting")) {
            all(first, Term.Constant.class).stream()
                    .map(setting -> setting.text().toLowerCase(Locale.ROOT))
                    .filter(setting -> setting.contains(".") || setting.equals("role"))
                    .forEach(setting -> value.addAll(input(new Term.Input(setting, List.of()))));
        } else if (function.equals("pg_has_role")) {
            arguments.get(Math.max(0, arguments.size() - 2)).stream()
                    .filter(Term.Stored.class::isInstance)
                    .forEach(role -> input(Term.Input.ROLE)
                            .forEach(own -> facts.equalities.add(new CodeFacts.Equality(role, own))));
        } else if (function.equals("starts_with")) {
            startsWith(first, arguments.get(arguments.size() - 1));
        } else if (function.contains("_extract_path")) {
            return arguments.stream()
                    .reduce((json, key) -> combine(json, "->", key))
                    .orElseThrow();
        } else if (SPLITTERS.contains(function)) {
            first.forEach(term -> value.add(
                    term instanceof Term.Stored column
                            ? new Term.Stored(column.table(), column.column(), List.of(), true)
                            : term));
            all(first, Term.Input.class).forEach(list -> facts.lists.put(list, CodeFacts.ListForm.SEPARATED));
        } else if (!OPAQUE.contains(function)) {
            if (function.contains("_array_elements")) {
                all(first, Term.Input.class).forEach(list -> facts.lists.put(list, CodeFacts.ListForm.JSON_ARRAY));
            }
            (function.equals("nullif") ? List.of(first) : arguments).forEach(value::addAll);
            value.removeIf(term -> term instanceof Term.Constant && !KEEP_CONSTANTS.contains(function));
        }
        return value;
    }

    private Set<Term> combine(Set<Term> left, String operator, Set<Term> right) {
        if (left.isEmpty()) {
            return STEPS.contains(operator) ? Set.of() : right;
        }
        if (operator.matches("~~?\\*?")) {
            startsWith(left, right);
        }
        Set<Term> value = new LinkedHashSet<>();
        for (Term term : left) {
            for (Term.Constant constant : all(right, Term.Constant.class)) {
                if (operator.matches("!?~\\*?")) {
                    facts.patterns
                            .computeIfAbsent(term, key -> new ArrayList<>())
                            .add(constant.text());
                } else if (STEPS.contains(operator)) {
                    value.addAll(into(
                            term,
                            operator.startsWith("#")
                                    ? List.of(constant.text()
                                            .replaceAll("[{} \"]", "")
                                            .split(",", -1))
                                    : List.of(constant.text())));
                } else if (operator.equals("||")
                        && term instanceof Term.Constant start
                        && left.size() * right.size() == 1) {
                    return Set.of(new Term.Constant(start.text() + constant.text()));
                }
            }
        }
        if (!STEPS.contains(operator)) {
            value.addAll(left);
            value.addAll(operator.isEmpty() ? Set.of() : right);
            value.removeIf(term -> term instanceof Term.Constant && !operator.isEmpty());
        }
        return value;
    }

    /** A pattern that is made from an input most often asks for it at the start, as of a file's path. */
    private void startsWith(Set<Term> texts, Set<Term> pattern) {
        for (Term.Stored text : all(texts, Term.Stored.class)) {
            all(pattern, Term.Input.class)
                    .forEach(input -> facts.equalities.add(new CodeFacts.Equality(
                            new Term.Stored(text.table(), text.column(), List.of(), true), input)));
        }
    }

    private Set<Term> into(Term json, List<String> keys) {
        if (json instanceof Term.Input input) {
            return input(new Term.Input(
                    input.setting(),
                    Stream.concat(input.path().stream(), keys.stream()).toList()));
        }
        if (json instanceof Term.Stored column) {
            Term.Stored member = new Term.Stored(
                    column.table(),
                    column.column(),
                    Stream.concat(column.path().stream(), keys.stream()).toList(),
                    false);
            facts.columns.add(member);
            return Set.of(member);
        }
        return Set.of();
    }

    private Set<Term> input(Term.Input input) {
        facts.inputs.add(input);
        return Set.of(input);
    }

    private static <T extends Term> List<T> all(Set<Term> terms, Class<T> kind) {
        return terms.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
