package org.permbench.script;

import java.util.Locale;
import org.permbench.input.SetupException;
import org.permbench.script.SqlTemplate.Context;

/**
 * A cursor over the tokens of SQL text, with {@code standard_conforming_strings} on. The tokens cover the whole text,
 * in linear time. A quote or comment that is never closed runs to the end.
 */
final class SqlLexer {
    enum Kind {
        SPACE,
        LINE_COMMENT,
        BLOCK_COMMENT,
        WORD,
        STRING,
        ESCAPE_STRING,
        DOLLAR_QUOTE,
        QUOTED_NAME,
        /** Any other single character. */
        SYMBOL
    }

    private final String text;
    private Kind kind = Kind.SPACE;
    private int start;
    private int end;
    private boolean unclosed;
    private int line = 1;
    private int lineCountedTo;

    SqlLexer(String text) {
        this.text = text;
    }

    /** Moves to the next token, if there is one. */
    boolean advance() {
        start = end;
        if (start >= text.length()) {
            return false;
        }
        char c = text.charAt(start);
        char next = charAt(start + 1);
        if (Names.isSpace(c)) {
            take(Kind.SPACE, spaceEnd());
        } else if (c == '-' && next == '-') {
            take(Kind.LINE_COMMENT, lineCommentEnd());
        } else if (c == '/' && next == '*') {
            take(Kind.BLOCK_COMMENT, blockCommentEnd());
        } else if (c == '\'' || c == '"') {
            take(c == '"' ? Kind.QUOTED_NAME : Kind.STRING, quoteEnd(start, false));
        } else if ((c == 'e' || c == 'E') && next == '\'') {
            take(Kind.ESCAPE_STRING, quoteEnd(start + 1, true));
        } else if (Names.isStart(c)) {
            take(Kind.WORD, wordEnd());
        } else if (c == '$' && !Names.isDigit(next) && charAt(Names.end(text, start + 1)) == '$') {
            take(Kind.DOLLAR_QUOTE, dollarQuoteEnd());
        } else {
            take(Kind.SYMBOL, start + 1);
        }
        return true;
    }

    /** Makes the next token start at this index, which must not lie before the current token. */
    void resumeAt(int index) {
        end = index;
    }

    Kind kind() {
        return kind;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    String token() {
        return text.substring(start, end);
    }

    String lowerCaseToken() {
        return token().toLowerCase(Locale.ROOT);
    }

    /** The line on which the token starts. */
    int line() {
        for (; lineCountedTo < start; lineCountedTo++) {
            if (text.charAt(lineCountedTo) == '\n') {
                line++;
            }
        }
        return line;
    }

    boolean is(char symbol) {
        return kind == Kind.SYMBOL && text.charAt(start) == symbol;
    }

    boolean is(String keyword) {
        return kind == Kind.WORD
                && end - start == keyword.length()
                && text.regionMatches(true, start, keyword, 0, keyword.length());
    }

    /** Whether the token is white space or a comment. */
    boolean isBlank() {
        return kind == Kind.SPACE || context() == Context.COMMENT;
    }

    Context context() {
        return switch (kind) {
            case SPACE, WORD, SYMBOL -> Context.CODE;
            case LINE_COMMENT, BLOCK_COMMENT -> Context.COMMENT;
            case STRING, ESCAPE_STRING, DOLLAR_QUOTE, QUOTED_NAME -> Context.QUOTED;
        };
    }

    /** The character at this index, or NUL beyond the text. */
    char charAt(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    void requireClosed(String source) {
        if (unclosed) {
            String what =
                    switch (kind) {
                        case BLOCK_COMMENT -> "comment";
                        case QUOTED_NAME -> "quoted identifier";
                        case DOLLAR_QUOTE -> "dollar quote " + Names.shown(dollarTag());
                        default -> "string";
                    };
            throw SetupException.at(source, line(), "the " + what + " that starts here is never closed.");
        }
    }

    private void take(Kind found, int foundEnd) {
        kind = found;
        unclosed = foundEnd < 0;
        end = unclosed ? text.length() : foundEnd;
    }

    private int spaceEnd() {
        int at = start;
        while (Names.isSpace(charAt(at))) {
            at++;
        }
        return at;
    }

    private int wordEnd() {
        int at = start;
        while (Names.isPart(charAt(at)) || charAt(at) == '$') {
            at++;
        }
        return at;
    }

    private int lineCommentEnd() {
        int at = start;
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private int blockCommentEnd() {
        int depth = 0;
        int at = start;
        while (at < text.length()) {
            if (text.startsWith("/*", at)) {
                depth++;
                at += 2;
            } else if (text.startsWith("*/", at)) {
                at += 2;
                if (--depth == 0) {
                    return at;
                }
            } else {
                at++;
            }
        }
        return -1;
    }

    private int quoteEnd(int opening, boolean backslashEscapes) {
        char quote = text.charAt(opening);
        int at = opening + 1;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == quote && charAt(at + 1) != quote) {
                return at + 1;
            }
            at += c == quote || (backslashEscapes && c == '\\') ? 2 : 1;
        }
        return -1;
    }

    private String dollarTag() {
        return text.substring(start, Names.end(text, start + 1) + 1);
    }

    private int dollarQuoteEnd() {
        String tag = dollarTag();
        int closing = text.indexOf(tag, start + tag.length());
        return closing < 0 ? -1 : closing + tag.length();
    }
}
