package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.permbench.input.SetupException;

/** Cuts a script into requests and meta-commands. */
final class ScriptScanner {
    sealed interface Item {}

    record Request(int line, String sql) implements Item {}

    /** {@code name} is in lower case. {@code arguments} keeps a line feed for each continued line. */
    record Meta(int line, String name, String arguments) implements Item {
        List<String> words() {
            return arguments.isBlank() ? List.of() : List.of(arguments.strip().split("\\s+", -1));
        }
    }

    private final String source;
    private final String text;
    private final SqlLexer lexer;
    private final List<Item> items = new ArrayList<>();
    private final StringBuilder sql = new StringBuilder();
    private Nesting nesting = new Nesting();
    private int sqlLine;
    private int codeLength;

    ScriptScanner(String source, String text) {
        this.source = source;
        this.text = text;
        this.lexer = new SqlLexer(text);
    }

    List<Item> scan() {
        while (lexer.advance()) {
            lexer.requireClosed(source);
            if (lexer.is('\\')) {
                backslash();
            } else if (nesting.endsStatement(lexer)) {
                endRequest();
            } else {
                append();
            }
        }
        endRequest();
        return items;
    }

    private void backslash() {
        char next = lexer.charAt(lexer.end());
        if (next != ';' && next != ':') {
            endRequest();
            items.add(meta());
            return;
        }
        lexer.advance();
        if (!nesting.endsStatement(lexer)) {
            append();
            return;
        }
        // A separator counts only once a statement follows it, since the server gives no result for an empty one.
        nesting = new Nesting();
        if (codeLength > 0) {
            sql.setLength(codeLength);
            sql.append(';');
        }
    }

    /** A leading block comment is kept, as it may be a planner hint. */
    private void append() {
        if (sql.isEmpty()) {
            if (lexer.isBlank() && lexer.kind() != SqlLexer.Kind.BLOCK_COMMENT) {
                return;
            }
            sqlLine = lexer.line();
        }
        sql.append(text, lexer.start(), lexer.end());
        if (!lexer.isBlank()) {
            codeLength = sql.length();
        }
    }

    private void endRequest() {
        if (!nesting.isOutermost()) {
            throw SetupException.at(source, sqlLine, nesting.unclosed());
        }
        if (codeLength > 0) {
            items.add(new Request(sqlLine, sql.substring(0, codeLength)));
        }
        sql.setLength(0);
        codeLength = 0;
        nesting = new Nesting();
    }

    private Meta meta() {
        StringBuilder command = new StringBuilder();
        int at = lexer.end();
        while (at < text.length() && text.charAt(at) != '\n') {
            if (text.startsWith("\\\n", at) || text.startsWith("\\\r\n", at)) {
                at = text.indexOf('\n', at);
            }
            command.append(text.charAt(at++));
        }
        lexer.resumeAt(at);
        int nameEnd = 0;
        while (nameEnd < command.length() && !Names.isSpace(command.charAt(nameEnd))) {
            nameEnd++;
        }
        return new Meta(
                lexer.line(), command.substring(0, nameEnd).toLowerCase(Locale.ROOT), command.substring(nameEnd));
    }
}
