package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Joins the lexer's tokens into names, numbers and operators, and nests them by their parentheses. */
final class PhraseParser {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";

    private record Lexeme(SqlLexer.Kind kind, String text, boolean spaced) {
        boolean isName() {
            return kind == SqlLexer.Kind.WORD || kind == SqlLexer.Kind.QUOTED_NAME;
        }

        boolean isOneOf(String characters) {
            return kind == SqlLexer.Kind.SYMBOL && characters.contains(text);
        }

        String folded() {
            return kind == SqlLexer.Kind.QUOTED_NAME && text.length() > 1
                    ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
                    : text.toLowerCase(Locale.ROOT);
        }
    }

    private static final Lexeme END = new Lexeme(SqlLexer.Kind.SPACE, "", true);

    private final List<Lexeme> lexemes = new ArrayList<>();
    private int next;

    PhraseParser(String sql) {
        SqlLexer lexer = new SqlLexer(sql);
        boolean spaced = false;
        while (lexer.advance()) {
            if (!lexer.isBlank()) {
                lexemes.add(new Lexeme(lexer.kind(), lexer.token(), spaced));
            }
            spaced = lexer.isBlank();
        }
    }

    /** Up to one of these closing characters, or the end. */
    SqlPhrase phrase(String closing) {
        List<PhraseToken> tokens = new ArrayList<>();
        while (next < lexemes.size()) {
            Lexeme first = lexemes.get(next++);
            if (first.isOneOf(closing)) {
                break;
            }
            tokens.add(token(first));
        }
        return new SqlPhrase(tokens);
    }

    private PhraseToken token(Lexeme first) {
        if (first.isOneOf("([")) {
            boolean round = first.isOneOf("(");
            return new PhraseToken(
                    round ? PhraseToken.Kind.PARENTHESES : PhraseToken.Kind.BRACKETS,
                    "",
                    first.spaced,
                    List.of(),
                    phrase(round ? ")" : "]"));
        }
        if (first.text.equalsIgnoreCase("operator") && peek(0).isOneOf("(")) {
            next++;
            return plain(PhraseToken.Kind.OPERATOR, first, "(" + phrase(")").text() + ")");
        }
        if (first.isName()) {
            return name(first);
        }
        if (first.isOneOf("$")) {
            return plain(PhraseToken.Kind.PARAMETER, first, run("0123456789"));
        }
        if (first.isOneOf("0123456789")) {
            return plain(PhraseToken.Kind.LITERAL, first, run("0123456789."));
        }
        if (first.isOneOf(OPERATOR_CHARACTERS)) {
            return plain(PhraseToken.Kind.OPERATOR, first, run(OPERATOR_CHARACTERS));
        }
        return first.kind == SqlLexer.Kind.SYMBOL
                ? plain(PhraseToken.Kind.PUNCTUATION, first, first.isOneOf(":") ? run(":=") : "")
                : plain(PhraseToken.Kind.LITERAL, first, "");
    }

    private PhraseToken name(Lexeme first) {
        List<String> parts = new ArrayList<>(List.of(first.folded()));
        StringBuilder spelling = new StringBuilder(first.text);
        for (; peek(0).isOneOf(".") && (peek(1).isName() || peek(1).isOneOf("*")); next += 2) {
            parts.add(peek(1).folded());
            spelling.append('.').append(peek(1).text);
        }
        return new PhraseToken(
                PhraseToken.Kind.NAME, spelling.toString(), first.spaced, List.copyOf(parts), SqlPhrase.EMPTY);
    }

    private String run(String characters) {
        StringBuilder run = new StringBuilder();
        while (!peek(0).spaced && peek(0).isOneOf(characters)) {
            run.append(lexemes.get(next++).text);
        }
        return run.toString();
    }

    private static PhraseToken plain(PhraseToken.Kind kind, Lexeme first, String rest) {
        return new PhraseToken(kind, first.text + rest, first.spaced, List.of(), SqlPhrase.EMPTY);
    }

    private Lexeme peek(int ahead) {
        return next + ahead < lexemes.size() ? lexemes.get(next + ahead) : END;
    }
}
