package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.script.SqlPhrase;
import org.permbench.script.SqlToken;

/** What a column's type and constraints say of the values that it takes. */
record ColumnDomain(CatalogTable table, CatalogColumn column) {
    private static final Pattern VOLATILE =
            Pattern.compile("(?i)(?<!\\w)[a-z_][\\w$]*\"?\\(|current_|localtime|session_user|(?<!\\w)user(?!\\w)");

    /** Whether a check holds this column to a list of constants. */
    static boolean listsValues(String check, CatalogColumn column) {
        String name = "\\(*(" + Pattern.quote(column.sql()) + "|VALUE)\\)?(::[\\w ]+)?";
        return Pattern.compile("^(\\(*" + Pattern.quote(column.sql()) + " IS NULL\\) OR )?" + name
                        + " = ANY \\(+ARRAY\\[[^\\]]*\\][^ ]*$")
                .matcher(check)
                .find();
    }

    /** The conditions that name it, the bounds of partitions among them. */
    List<String> conditions() {
        return Stream.concat(
                        column.domainChecks().stream(),
                        Stream.concat(table.checks().stream(), table.partitionBounds().stream())
                                .filter(check -> names(check, column) && !check.contains("satisfies_hash")))
                .toList();
    }

    static boolean names(String condition, CatalogColumn column) {
        return condition.contains(column.sql())
                && SqlToken.of(condition).stream()
                        .anyMatch(token -> token.isName() && token.text().equals(column.name()));
    }

    /** All that it can hold, if that is a short list, and otherwise none. */
    List<String> listedValues() {
        if (column.isBoolean()) {
            return List.of("false", "true");
        }
        return conditions().stream()
                .filter(check -> listsValues(check, column))
                .findFirst()
                .map(check -> constants(List.of(check)))
                .orElse(column.labels());
    }

    /** The strings and numbers in its conditions. */
    List<String> constants() {
        return constants(conditions());
    }

    /** The constants that its conditions test it for being equal to, as those of list partitions do. */
    List<String> namedValues() {
        return constants(conditions().stream()
                .flatMap(condition ->
                        SqlPhrase.of(condition).operands("and").stream().map(SqlPhrase::text))
                .filter(part -> names(part, column) && part.contains(" = "))
                .toList());
    }

    /** The right sides of these operators in its conditions. */
    List<String> patterns(String... operators) {
        List<String> patterns = new ArrayList<>();
        for (String condition : conditions()) {
            List<SqlToken> tokens = SqlToken.of(condition);
            for (int i = 1; i < tokens.size(); i++) {
                if (tokens.get(i).sort() == SqlToken.Sort.STRING
                        && Stream.of(operators).anyMatch(tokens.get(i - 1)::is)) {
                    patterns.add(tokens.get(i).text());
                }
            }
        }
        return patterns;
    }

    /** Its default, if that is the same every time. */
    Optional<String> fixedDefault() {
        String sql = column.defaultSql();
        return sql.isEmpty()
                        || sql.startsWith("NULL")
                        || VOLATILE.matcher(sql.replaceAll("'[^']*'|::[\\w ]+\\(", ""))
                                .find()
                ? Optional.empty()
                : Optional.of(sql);
    }

    /** The text of its default, if that is one constant. */
    Optional<String> defaultText() {
        return fixedDefault()
                .map(SqlToken::of)
                .map(tokens -> tokens.get(0))
                .filter(token -> token.sort() != SqlToken.Sort.SYMBOL && !token.is("array"))
                .map(SqlToken::text);
    }

    boolean dividesPartitions() {
        return table.partitionBounds().stream()
                .anyMatch(bound -> names(bound, column) && !bound.contains("satisfies_hash"));
    }

    boolean isInKey() {
        return !column.sequence().isEmpty()
                || table.keys().stream().anyMatch(key -> key.columns().contains(column.name()));
    }

    private static List<String> constants(List<String> conditions) {
        return conditions.stream()
                .flatMap(condition -> SqlToken.of(condition).stream())
                .filter(token -> token.sort() == SqlToken.Sort.STRING || token.sort() == SqlToken.Sort.NUMBER)
                .map(SqlToken::text)
                .distinct()
                .toList();
    }
}
