package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A token of SQL that is neither space nor a comment.
 *
 * @param text a word in lower case, and a string or a quoted name without its quotes
 * @param start its place in the source, up to {@code end}
 */
public record SqlToken(Sort sort, String text, int start, int end) {
    private static final Pattern NUMBER = Pattern.compile("\\$?\\d+(\\.\\d+)?");
    private static final Pattern OPERATOR =
            Pattern.compile("::|:=|->>?|#>>?|\\|\\||<>|!=|<=|>=|=>|@>|<@|&&|\\?[|&]|!?~~?\\*?");

    /** What a token is. A parameter such as {@code $1} is a word. */
    public enum Sort {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL
    }

    public static List<SqlToken> of(String sql) {
        List<SqlToken> tokens = new ArrayList<>();
        SqlLexer lexer = new SqlLexer(sql);
        while (lexer.advance()) {
            if (!lexer.isBlank()) {
                SqlToken token = read(sql, lexer);
                tokens.add(token);
                lexer.resumeAt(token.end);
            }
        }
        return tokens;
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String wordOrSymbol) {
        return (sort == Sort.WORD || sort == Sort.SYMBOL) && text.equals(wordOrSymbol);
    }

    public boolean isName() {
        return sort == Sort.WORD || sort == Sort.QUOTED_NAME;
    }

    private static SqlToken read(String sql, SqlLexer lexer) {
        String raw = lexer.token();
        int start = lexer.start();
        int end = lexer.end();
        return switch (lexer.kind()) {
            case WORD -> new SqlToken(Sort.WORD, lexer.lowerCaseToken(), start, end);
            case QUOTED_NAME -> new SqlToken(Sort.QUOTED_NAME, inner(raw, 1, 1).replace("\"\"", "\""), start, end);
            case STRING -> new SqlToken(Sort.STRING, inner(raw, 1, 1).replace("''", "'"), start, end);
            case ESCAPE_STRING ->
                new SqlToken(Sort.STRING, inner(raw, 2, 1).replace("''", "'").replace("\\\\", "\\"), start, end);
            case DOLLAR_QUOTE -> {
                int tag = raw.indexOf('$', 1) + 1;
                yield new SqlToken(Sort.STRING, inner(raw, tag, tag), start, end);
            }
            default -> symbol(sql, start);
        };
    }

    private static SqlToken symbol(String sql, int start) {
        Matcher number = NUMBER.matcher(sql).region(start, sql.length());
        if (number.lookingAt()) {
            return new SqlToken(
                    sql.charAt(start) == '$' ? Sort.WORD : Sort.NUMBER, number.group(), start, number.end());
        }
        Matcher operator = OPERATOR.matcher(sql).region(start, sql.length());
        int end = operator.lookingAt() ? operator.end() : start + 1;
        return new SqlToken(Sort.SYMBOL, sql.substring(start, end), start, end);
    }

    private static String inner(String raw, int opening, int closing) {
        return raw.substring(opening, Math.max(opening, raw.length() - closing));
    }
}
