package org.permbench.rewrite;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.permbench.policy.Operation;
import org.permbench.policy.StoredTable;
import org.permbench.script.SqlPhrase;

/** Gives each side of an {@code or} a form that an index can serve. One side without it makes the server read every row. */
record OrRewrite(StoredTable table) {
    /** The least and the greatest value of the types that have them. */
    private static final Map<String, List<String>> RANGES = Map.of(
            "smallint", List.of("-32768", "32767"),
            "integer", List.of("-2147483648", "2147483647"),
            "bigint", List.of("-9223372036854775808", "9223372036854775807"),
            "uuid", List.of("00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff"));

    /** {@code alternative} says that other permissive policies are joined to this condition by {@code or}. */
    SqlPhrase of(SqlPhrase condition, boolean alternative, Predicate<SqlPhrase> repeatable) {
        List<SqlPhrase> sides = condition.operands("or");
        List<SqlPhrase> rewritten = sides.stream()
                .map(side -> table.row().isIn(side)
                        ? Truth.eachTerm(side, this::containment)
                        : (alternative || sides.size() > 1)
                                        && repeatable.test(side)
                                        && !side.calls().isEmpty()
                                ? everyRow(side).map(SqlPhrase::of).orElse(side)
                                : side)
                .toList();
        return rewritten.equals(sides) ? condition : SqlPhrase.of(Truth.joined("or", rewritten));
    }

    /** {@code value = any (column)} as {@code column @> array[value]}. */
    private Optional<String> containment(SqlPhrase term) {
        return Operation.of(term)
                .filter(operation -> operation.any()
                        && operation.operator().equals("=")
                        && !table.row().isIn(operation.left()))
                .filter(operation -> operation.right().bare().size() == 1
                        && table.row().column(operation.right()).isPresent())
                .map(operation -> operation.right().bare().text() + " @> array["
                        + operation.left().text() + "]");
    }

    /** A side such as "is an administrator", as a range of an indexed column that holds every row or none. */
    private Optional<String> everyRow(SqlPhrase side) {
        return table.columns().stream()
                .filter(column -> column.notNull()
                        && table.indexesOn(column).stream()
                                .anyMatch(index -> index.method().equals("btree")))
                .flatMap(column -> Stream.ofNullable(RANGES.get(column.type()))
                        .map(range -> column.spelling() + " between (select case when "
                                + Truth.value(side).text() + " then '" + range.get(0) + "'::" + column.type()
                                + " end) and '" + range.get(1) + "'::" + column.type()))
                .findFirst();
    }
}
