package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.script.SqlFile.Piece;

/** One pass over a SQL file. */
final class SqlFileSplitter {
    /** Lines that change nothing in the database. An {@code \echo} may end in the {@code \quit} of an extension. */
    private static final Pattern HARMLESS = Pattern.compile(
            "\\\\(?:(?:un)?restrict|set\\s++ON_ERROR_STOP|echo)(?:\\s[^\\\\]*+)?|\\\\echo\\s[^\\\\]*+\\\\q(?:uit)?");

    /** The statement being read. Its text is {@code replaced}, and then the file from {@code copied} to {@code end}. */
    private static final class Draft {
        final Nesting nesting = new Nesting();
        final StringBuilder replaced = new StringBuilder();
        int line;
        int copied;
        int end;
        boolean copy;
        boolean afterFrom;
        boolean fromStdin;

        boolean isEmpty() {
            return line == 0;
        }
    }

    private final String source;
    private final String text;
    private final @Nullable Map<String, String> variables;
    private final SqlLexer lexer;
    private final List<Piece> pieces = new ArrayList<>();
    private Draft draft = new Draft();

    SqlFileSplitter(String source, String text, @Nullable Map<String, String> variables) {
        this.source = source;
        this.text = text;
        this.variables = variables;
        this.lexer = new SqlLexer(text);
    }

    List<Piece> split() {
        while (lexer.advance()) {
            lexer.requireClosed(source);
            if (lexer.is('\\')) {
                metaCommand();
            } else if (draft.nesting.endsStatement(lexer)) {
                endStatement();
            } else if (!lexer.isBlank()) {
                extend();
            }
        }
        endStatement();
        return pieces;
    }

    private void extend() {
        if (draft.isEmpty()) {
            draft.line = lexer.line();
            draft.copied = lexer.start();
            draft.copy = lexer.is("copy");
        }
        if (draft.copy && draft.nesting.isOutermost()) {
            draft.fromStdin |= draft.afterFrom && lexer.is("stdin");
            draft.afterFrom = lexer.is("from");
        }
        if (variables != null && lexer.is(':')) {
            substitute(variables);
        }
        draft.end = lexer.end();
    }

    private void substitute(Map<String, String> values) {
        char next = lexer.charAt(lexer.end());
        if (next == ':') {
            lexer.resumeAt(lexer.end() + 1);
            return;
        }
        boolean quoted = next == '\'' || next == '"';
        int nameStart = lexer.end() + (quoted ? 1 : 0);
        int nameEnd = Names.end(text, nameStart);
        if (nameEnd == nameStart || (quoted && lexer.charAt(nameEnd) != next)) {
            return;
        }
        String name = text.substring(nameStart, nameEnd);
        String value = values.get(name);
        if (value == null) {
            if (quoted) {
                String known = values.isEmpty() ? "none" : String.join(", ", new TreeSet<>(values.keySet()));
                throw error(
                        "unknown variable :" + next + Names.shown(name) + next + ". The variables are: " + known + ".");
            }
            return;
        }
        draft.replaced.append(text, draft.copied, lexer.start());
        if (next == '\'') {
            // The E of an escape string must not join the word before it.
            boolean touches = lexer.start() > 0 && Names.isPart(text.charAt(lexer.start() - 1));
            draft.replaced.append(touches ? " " : "").append(SqlText.literal(value));
        } else {
            draft.replaced.append(quoted ? SqlText.identifier(value) : value);
        }
        draft.copied = nameEnd + (quoted ? 1 : 0);
        lexer.resumeAt(draft.copied);
    }

    private void endStatement() {
        if (draft.fromStdin) {
            pieces.add(new SqlFile.Copy(draft.line, sql(), copyData()));
        } else if (!draft.isEmpty()) {
            pieces.add(new SqlFile.Statement(draft.line, sql()));
        }
        draft = new Draft();
    }

    private String sql() {
        if (!draft.nesting.isOutermost()) {
            throw SetupException.at(source, draft.line, draft.nesting.unclosed());
        }
        String rest = text.substring(draft.copied, draft.end);
        return draft.replaced.isEmpty() ? rest : draft.replaced + rest;
    }

    private String copyData() {
        int headerEnd = lineEnd(lexer.end());
        if (!isBlankOrComment(text.substring(lexer.end(), headerEnd))) {
            throw error("the data of COPY ... FROM stdin must start on the next line, with nothing after the ;.");
        }
        for (int at = text.indexOf("\n\\.", headerEnd); at >= 0; at = text.indexOf("\n\\.", at + 1)) {
            int after = at + "\n\\.".length();
            if (after == text.length() || text.charAt(after) == '\n' || text.charAt(after) == '\r') {
                lexer.resumeAt(after);
                return text.substring(headerEnd + 1, at + 1);
            }
        }
        throw SetupException.at(
                source,
                draft.line,
                "the data of this COPY does not end in a line with \\. alone. Was the file cut short?");
    }

    private void metaCommand() {
        int end = lineEnd(lexer.start());
        String command = text.substring(lexer.start(), end).strip();
        String name = command.substring(0, Math.min(command.length(), Math.max(2, Names.end(command, 1))));
        if (name.equals("\\gexec")) {
            if (draft.isEmpty() || !isBlankOrComment(command.substring(name.length()))) {
                throw error("\\gexec must end a query, in place of its ;, and be the last thing on its line.");
            }
            pieces.add(new SqlFile.Generator(draft.line, sql()));
            draft = new Draft();
        } else if (!HARMLESS.matcher(command).matches()) {
            String refused = name.equals("\\echo") ? "a further command after \\echo" : Names.shown(name);
            throw error(refused + " is a psql meta-command that permbench does not run. Remove it, or say it in SQL.");
        } else if (!draft.isEmpty()) {
            throw error(name + " interrupts the statement that starts on line " + draft.line + ". Is a ; missing?");
        }
        lexer.resumeAt(end);
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private static boolean isBlankOrComment(String restOfLine) {
        return restOfLine.isBlank() || restOfLine.stripLeading().startsWith("--");
    }

    private SetupException error(String message) {
        return SetupException.at(source, lexer.line(), message);
    }
}
