package org.permbench.script;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;

/** A cursor over the tokens of an expression. */
final class ExpressionLexer {
    enum Kind {
        NUMBER,
        VARIABLE,
        WORD,
        SYMBOL,
        END
    }

    private static final Pattern NUMBER = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern PAIR = Pattern.compile("<>|!=|<=|>=|<<|>>");

    private final String source;
    private final String text;
    private int line;
    private int end;
    private Kind kind = Kind.END;
    private String token = "";

    ExpressionLexer(String source, int line, String text) {
        this.source = source;
        this.line = line;
        this.text = text;
        advance();
    }

    Kind kind() {
        return kind;
    }

    /** The current token: a word in lower case, a variable with its colon, and nothing at the end. */
    String token() {
        return token;
    }

    /** Returns the current token, and moves to the next. */
    String advance() {
        String passed = token;
        while (end < text.length() && Names.isSpace(text.charAt(end))) {
            line += text.charAt(end++) == '\n' ? 1 : 0;
        }
        int start = end;
        if (start == text.length()) {
            kind = Kind.END;
        } else if (skip(NUMBER)) {
            kind = Kind.NUMBER;
        } else if (Names.isStart(text.charAt(start))) {
            kind = Kind.WORD;
            end = Names.end(text, start);
        } else if (text.charAt(start) == ':' && Names.end(text, start + 1) > start + 1) {
            kind = Kind.VARIABLE;
            end = Names.end(text, start + 1);
        } else {
            kind = Kind.SYMBOL;
            if (!skip(PAIR)) {
                end++;
            }
        }
        token = text.substring(start, end);
        if (kind == Kind.WORD) {
            token = token.toLowerCase(Locale.ROOT);
        }
        return passed;
    }

    boolean accept(String expected) {
        boolean found = token.equals(expected);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw unexpected("\"" + expected.toUpperCase(Locale.ROOT) + "\"");
        }
    }

    SetupException unexpected(String expected) {
        String found = kind == Kind.END ? "its end" : "\"" + Names.shown(token) + "\"";
        return error("expected " + expected + " in the expression, but found " + found + "." + hint());
    }

    SetupException error(String message) {
        return SetupException.at(source, line, message);
    }

    private String hint() {
        if (token.equals(";") || text.contains("--")) {
            return " An expression takes no ; or comment after it.";
        }
        return token.equals("'") ? " Expressions have no strings: take text from \\gset, -D or a feeder." : "";
    }

    private boolean skip(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(end, text.length());
        boolean found = matcher.lookingAt();
        if (found) {
            end = matcher.end();
        }
        return found;
    }
}
