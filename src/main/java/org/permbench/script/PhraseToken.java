package org.permbench.script;

import java.util.List;

/**
 * One element of a {@link SqlPhrase}.
 *
 * @param spaced whether white space goes before it
 * @param name the parts of a dotted name, unquoted and folded as the server does; empty for any other kind
 * @param inner what stands inside parentheses or brackets; empty for any other kind
 */
public record PhraseToken(Kind kind, String spelling, boolean spaced, List<String> name, SqlPhrase inner) {
    /** A keyword is a name too. */
    public enum Kind {
        NAME,
        LITERAL,
        /** Such as {@code $1}. */
        PARAMETER,
        OPERATOR,
        PUNCTUATION,
        PARENTHESES,
        BRACKETS
    }

    /** Whether it is this keyword, operator or punctuation. */
    public boolean is(String word) {
        return spelling.equalsIgnoreCase(word);
    }

    public boolean isParentheses() {
        return kind == Kind.PARENTHESES;
    }

    public String text() {
        return switch (kind) {
            case PARENTHESES -> "(" + inner.text() + ")";
            case BRACKETS -> "[" + inner.text() + "]";
            default -> spelling;
        };
    }

    /** The last part of a name. */
    public String bareName() {
        return name.isEmpty() ? "" : name.get(name.size() - 1);
    }
}
