package org.permbench.script;

import java.util.ArrayList;
import java.util.List;

/** Quotes text for SQL, and answers lexical questions about a statement. */
public final class SqlText {
    private SqlText() {}

    /** A string literal that means the same whatever {@code standard_conforming_strings} is. */
    public static String literal(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        return value.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
    }

    /** An identifier, always in quotes. */
    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Doubles each {@code ?} outside quotes and comments, which a prepared statement would take for a parameter. */
    public static String forJdbc(String sql) {
        StringBuilder escaped = new StringBuilder(sql.length());
        SqlLexer lexer = new SqlLexer(sql);
        while (lexer.advance()) {
            escaped.append(sql, lexer.start(), lexer.end()).append(lexer.is('?') ? "?" : "");
        }
        return escaped.toString();
    }

    /** Up to {@code count} first words in lower case, past comments and opening parentheses. Anything else stops it. */
    public static List<String> leadingWords(String sql, int count) {
        List<String> words = new ArrayList<>();
        SqlLexer lexer = new SqlLexer(sql);
        while (words.size() < count && lexer.advance()) {
            if (lexer.kind() == SqlLexer.Kind.WORD) {
                words.add(lexer.lowerCaseToken());
            } else if (!lexer.isBlank() && !lexer.is('(')) {
                break;
            }
        }
        return words;
    }

    /**
     * Whether the text creates, alters or drops a role, or grants or revokes a membership, directly or in a {@code DO}
     * block. It does not see into the functions that the text calls.
     */
    public static boolean changesRoles(String sql) {
        return RoleChanges.foundIn(sql);
    }

    /** Undoes {@link #forJdbc}, and turns each single {@code ?} into {@code $1}, {@code $2} and so on. */
    public static String numberParameters(String jdbcSql) {
        StringBuilder sql = new StringBuilder();
        SqlLexer lexer = new SqlLexer(jdbcSql);
        int count = 0;
        while (lexer.advance()) {
            boolean doubled = lexer.is('?') && lexer.charAt(lexer.end()) == '?' && lexer.advance();
            sql.append(lexer.is('?') && !doubled ? "$" + ++count : lexer.token());
        }
        return sql.toString();
    }
}
