package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;
import org.permbench.script.SqlToken;

/** Finds the values that policies may ask of a column. */
record PolicyValues(KeyGraph graph, CodeFacts policies) {
    private static final int MOST_OPTIONS = 40;

    /** The constants that policies compare with the column, or with a column that holds the same values. */
    List<String> asked(Term.Stored column) {
        return policies.equalities().stream()
                .flatMap(equality -> Stream.of(equality.left(), equality.right()))
                .filter(term -> term instanceof Term.Stored other
                        && other.path().isEmpty()
                        && !other.split()
                        && (other.equals(column)
                                || graph.origin(other).equals(column)
                                || policies.comparedWith(column, Term.Stored.class)
                                        .contains(other)))
                .distinct()
                .flatMap(term -> policies.comparedWith(term, Term.Constant.class).stream())
                .flatMap(constant -> elements(constant.text()))
                .distinct()
                .limit(MOST_OPTIONS)
                .toList();
    }

    /** An array that is written as a string stands for its elements. */
    static Stream<String> elements(String constant) {
        return constant.matches("\\{[^:]*}")
                ? Stream.of(constant.replaceAll("[{}\"]", "").split(" *, *", -1))
                        .filter(element -> !element.isEmpty())
                : Stream.of(constant).filter(text -> !text.isEmpty());
    }

    /** For a column that policies rest on. Empty if they test it against nothing known. */
    Optional<PolicyValue> of(ColumnDomain domain) {
        CatalogColumn column = domain.column();
        Term.Stored stored = new Term.Stored(domain.table().name(), column.name());
        if (domain.table().isUnique(column.name()) || !column.sequence().isEmpty()) {
            return Optional.empty();
        }
        List<String> asked = column.isBoolean() ? List.of() : asked(stored);
        if (asked.isEmpty()
                && column.isText()
                && NameHint.GRANT.fits(column.name())
                && !column.name().matches("(?i).*id")) {
            asked = wordsInPolicies();
        }
        List<PolicyValue.Option> options = new ArrayList<>();
        if (column.isBoolean() && !column.array()) {
            options.add(new PolicyValue.Option("false", "off"));
            options.add(
                    NameHint.ENABLED.fits(column.name()) || domain.defaultText().equals(Optional.of("true")) ? 0 : 1,
                    new PolicyValue.Option("true", column.name()));
        } else if (column.isTime() && !column.array() && !column.base().matches("time(tz)?") && !domain.isInKey()) {
            options.addAll(moments(column));
        } else if (column.isJson()) {
            options.addAll(documents(stored));
        } else {
            options.addAll(constants(domain, asked));
        }
        return options.size() < 2
                ? Optional.empty()
                : Optional.of(
                        new PolicyValue(options, asked, column.isBoolean() ? Optional.empty() : domain.defaultText()));
    }

    /** The strings that policies hand to functions, which may reach a role's column by a way that was not followed. */
    private List<String> wordsInPolicies() {
        return graph.tables().stream()
                .flatMap(table -> table.policies().stream())
                .flatMap(policy -> SqlToken.of(policy.using() + " " + policy.check()).stream())
                .filter(token -> token.sort() == SqlToken.Sort.STRING)
                .flatMap(token -> elements(token.text()))
                .filter(word -> word.matches("[\\w.:-]{2,40}")
                        && policies.inputs().stream()
                                .noneMatch(input -> input.setting().equals(word)
                                        || input.path().contains(word)))
                .distinct()
                .limit(MOST_OPTIONS)
                .toList();
    }

    private static List<PolicyValue.Option> moments(CatalogColumn column) {
        List<PolicyValue.Option> options = new ArrayList<>(List.of(
                new PolicyValue.Option(ValueCandidates.PAST, "past"),
                new PolicyValue.Option(ValueCandidates.FUTURE, "future")));
        if (NameHint.FUTURE.fits(column.name())) {
            Collections.reverse(options);
        }
        if (!column.notNull()) {
            boolean first = NameHint.WITHDRAWN.fits(column.name()) || NameHint.PUBLIC.fits(column.name());
            options.add(first ? 0 : 2, new PolicyValue.Option(RowFormula.NULL, "none"));
        }
        return options;
    }

    private List<PolicyValue.Option> documents(Term.Stored column) {
        List<PolicyValue.Option> options = new ArrayList<>(List.of(new PolicyValue.Option("'{}'::jsonb", "none")));
        Map<List<String>, String> all = new LinkedHashMap<>();
        for (Term.Stored member : policies.columns()) {
            if (member.whole().equals(column) && !member.path().isEmpty()) {
                for (Term.Constant value : policies.comparedWith(member, Term.Constant.class)) {
                    String sql = value.text().matches("true|false") ? value.text() : SqlText.literal(value.text());
                    options.add(new PolicyValue.Option(
                            JsonText.object(Map.of(member.path(), sql)), member.path() + value.text()));
                    all.putIfAbsent(member.path(), sql);
                }
            }
        }
        if (all.size() > 1) {
            options.add(new PolicyValue.Option(JsonText.object(all), "all, as an admin"));
        }
        return options;
    }

    private static List<PolicyValue.Option> constants(ColumnDomain domain, List<String> asked) {
        CatalogColumn column = domain.column();
        Set<String> texts = new LinkedHashSet<>(domain.listedValues());
        if (texts.isEmpty() && (!asked.isEmpty() || (column.isNumber() && !domain.isInKey()))) {
            texts.addAll(asked);
            domain.defaultText().stream().flatMap(PolicyValues::elements).forEach(texts::add);
            texts.addAll(column.isNumber() ? List.of("1", "0", "100") : List.of("member"));
        }
        List<PolicyValue.Option> options = new ArrayList<>();
        for (String text : texts) {
            options.add(new PolicyValue.Option(
                    column.array() ? "array[" + SqlText.literal(text) + "]::" + column.type() : SqlText.literal(text),
                    text));
        }
        if (column.array() && texts.size() > 1) {
            options.add(new PolicyValue.Option(
                    texts.stream()
                            .map(SqlText::literal)
                            .collect(Collectors.joining(", ", "array[", "]::" + column.type())),
                    "all, as an admin"));
        }
        return options;
    }
}
