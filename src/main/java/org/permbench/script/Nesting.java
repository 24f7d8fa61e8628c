package org.permbench.script;

/** Follows one statement's parentheses and {@code BEGIN ATOMIC} body, inside which a {@code ;} ends nothing. */
final class Nesting {
    private boolean started;
    private boolean creates;
    private boolean afterBegin;
    private boolean labelFollows;
    private int parentheses;
    private int blocks;

    /** Takes note of the lexer's current token. Call it once for each. */
    boolean endsStatement(SqlLexer token) {
        if (token.isBlank()) {
            return false;
        }
        if (!started) {
            started = true;
            creates = token.is("create");
        }
        if (token.is('(')) {
            parentheses++;
        } else if (token.is(')')) {
            parentheses = Math.max(0, parentheses - 1);
        } else if (creates && parentheses == 0 && !labelFollows) {
            if ((afterBegin && token.is("atomic")) || (blocks > 0 && token.is("case"))) {
                blocks++;
            } else if (blocks > 0 && token.is("end")) {
                blocks--;
            }
        }
        afterBegin = token.is("begin");
        // In "t.end" and "as end", a keyword is only a name.
        labelFollows = token.is("as") || (token.is('.') && Names.isStart(token.charAt(token.end())));
        return token.is(';') && isOutermost();
    }

    boolean isOutermost() {
        return parentheses == 0 && blocks == 0;
    }

    /** The complaint about a statement that ended while it was not {@link #isOutermost outermost}. */
    String unclosed() {
        return "the statement that starts here has "
                + (parentheses > 0 ? "a ( that is never closed." : "a BEGIN ATOMIC without its END.");
    }
}
