package org.permbench.rewrite;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.script.SqlPhrase;

/**
 * A change that is only a guess until it has been tried.
 *
 * @param statements without their semicolons
 * @param tables those whose workloads it can affect; empty if that is not known
 * @param indexed the tables on which it creates an index
 * @param remark what to know before applying it; may be empty
 * @param hazard how it could change access where no trial would show it, so that it is not even tried
 */
public record Candidate(
        String title,
        List<String> statements,
        Set<String> tables,
        Set<String> indexed,
        String remark,
        Optional<String> hazard) {
    public Candidate(String title, List<String> statements, Set<String> tables, Set<String> indexed, String remark) {
        this(title, statements, tables, indexed, remark, Optional.empty());
    }

    /** Each index as the text after {@code create index on}. */
    public static Candidate indexes(List<String> indexes) {
        Set<String> tables = indexes.stream()
                .map(index -> SqlPhrase.of(index).get(0).text())
                .collect(Collectors.toCollection(TreeSet::new));
        return new Candidate(
                "Index " + String.join(" and ", indexes),
                indexes.stream().map(index -> "create index on " + index).toList(),
                tables,
                tables,
                "On a table that is in use, build an index with create index concurrently.");
    }

    /** Both as one, for changes that help only together. */
    public Candidate and(Candidate other) {
        return new Candidate(
                title + ", and " + other.title.substring(0, 1).toLowerCase(Locale.ROOT) + other.title.substring(1),
                Stream.concat(statements.stream(), other.statements.stream()).toList(),
                union(tables, other.tables),
                union(indexed, other.indexed),
                (remark + " " + other.remark).strip());
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toCollection(TreeSet::new));
    }
}
