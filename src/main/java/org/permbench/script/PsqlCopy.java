package org.permbench.script;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;

/**
 * A {@code \copy ... from}, which takes the whole rest of its line and no variables.
 *
 * @param sql the same as a {@code COPY ... FROM stdin}
 * @param path empty if the data follows in the file itself
 */
record PsqlCopy(String sql, Optional<String> path) {
    private static final Pattern SOURCE = Pattern.compile("(?s)\\s*+(?:'((?:[^']++|'')*+)'|([^\\s;(]++))(.*)");

    static PsqlCopy parse(String arguments, Function<String, SetupException> error) {
        SqlLexer lexer = new SqlLexer(arguments);
        Nesting nesting = new Nesting();
        while (lexer.advance() && !nesting.endsStatement(lexer)) {
            if (nesting.isOutermost() && lexer.is("from")) {
                Matcher source = SOURCE.matcher(arguments.substring(lexer.end()));
                if (!source.matches()) {
                    break;
                }
                String word = Objects.requireNonNullElse(source.group(2), "");
                if (word.matches("(?i)program|pstdin")) {
                    throw error.apply("permbench runs no program and reads no input for \\copy. Name a file.");
                }
                String path = word.isEmpty() ? source.group(1).replace("''", "'") : word;
                String options = source.group(3).stripTrailing().replaceFirst(";$", "");
                return new PsqlCopy(
                        "copy" + arguments.substring(0, lexer.end()) + " stdin" + options,
                        word.equalsIgnoreCase("stdin") ? Optional.empty() : Optional.of(path));
            }
        }
        throw error.apply("permbench runs only \\copy TABLE from FILE, as a set-up or seed writes no file.");
    }
}
