package org.permbench.rewrite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.policy.RowScope;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;

/** A {@code select} of at most one value that neither groups nor combines its rows, and limits them to one or not at all. */
record SimpleQuery(SqlPhrase value, SqlPhrase from, SqlPhrase where, boolean limited) {
    static Optional<SimpleQuery> of(SqlPhrase query) {
        int limit = query.find("limit");
        if (!query.get(0).is("select")
                || query.has(
                        "group",
                        "having",
                        "union",
                        "intersect",
                        "except",
                        "offset",
                        "fetch",
                        "for",
                        "window",
                        "distinct")
                || (limit < query.size() && !query.from(limit + 1).text().equals("1"))) {
            return Optional.empty();
        }
        int end = query.find("order", "limit");
        int where = Math.min(end, query.find("where"));
        int from = Math.min(where, query.find("from"));
        SqlPhrase values = query.slice(1, from);
        return Optional.of(new SimpleQuery(
                values.has(",") ? values : values.slice(0, values.find("as")),
                query.slice(from + 1, where),
                query.slice(where + 1, end),
                limit < query.size()));
    }

    /** The same tables, with another value and other conditions, and without a limit. */
    String selecting(String other, List<SqlPhrase> conditions) {
        List<SqlPhrase> present =
                conditions.stream().filter(condition -> !condition.isEmpty()).toList();
        return "select " + other + " from " + from.text()
                + (present.isEmpty() ? "" : " where " + Truth.joined("and", present));
    }

    /** The rows of its own tables, as its conditions refer to them. */
    RowScope row() {
        Set<String> aliases =
                from.references().stream().map(PhraseToken::bareName).collect(Collectors.toSet());
        return new RowScope(token ->
                token.name().size() == 2 && aliases.contains(token.name().get(0)));
    }
}
