package org.permbench.script;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.script.SqlFile.Piece;

/** One pass over a SQL file, a piece at a time, so that a statement's result can decide what follows it. */
public final class SqlFileSplitter {
    /** An extension's script starts so, to keep psql from running it. */
    private static final Pattern EXTENSION_GUARD = Pattern.compile("\\\\echo\\s[^\\\\]*+\\\\q(?:uit)?\\s*+");

    private static final Pattern CAT = Pattern.compile("`\\s*cat\\s+['\"]?([\\w./-]+)['\"]?\\s*`");

    /** Commands that change only what psql shows. */
    private static final Pattern DISPLAY = Pattern.compile("(un)?restrict|timing|pset|[xtal]|d[a-zS]*|conninfo");

    /** The statement being read. Its text is {@code replaced}, and then the file from {@code copied} to {@code end}. */
    private static final class Draft {
        final Nesting nesting = new Nesting();
        final StringBuilder replaced = new StringBuilder();
        int line;
        int copied;
        int end;
        int brackets;
        boolean interrupted;
        boolean colonCouldBeSql;
        boolean copy;
        boolean afterFrom;
        boolean fromStdin;

        boolean isEmpty() {
            return line == 0;
        }
    }

    private final String source;
    private final String text;
    private final PsqlVariables variables;
    private final PsqlBranches branches;
    private final SqlLexer lexer;
    private Draft draft = new Draft();
    private boolean quit;

    public SqlFileSplitter(String source, String text, PsqlVariables variables) {
        this.source = source;
        this.text = text;
        this.variables = variables;
        this.branches = new PsqlBranches(source, variables);
        this.lexer = new SqlLexer(text);
    }

    /** Empty at the end of the file. */
    public Optional<Piece> next() {
        while (!quit && lexer.advance()) {
            lexer.requireClosed(source);
            Piece piece = null;
            if (lexer.is('\\')) {
                piece = metaCommand();
            } else if (branches.active() && draft.nesting.endsStatement(lexer)) {
                piece = endStatement();
            } else if (branches.active() && !lexer.isBlank()) {
                extend();
            }
            if (piece != null) {
                return Optional.of(piece);
            }
        }
        if (!quit) {
            branches.requireClosed();
        }
        return Optional.ofNullable(endStatement());
    }

    private void extend() {
        if (draft.isEmpty()) {
            draft.line = lexer.line();
            draft.copied = lexer.start();
            draft.copy = lexer.is("copy");
        } else if (draft.interrupted) {
            draft.replaced.append(text, draft.copied, draft.end).append('\n');
            draft.copied = lexer.start();
        }
        draft.interrupted = false;
        if (draft.copy && draft.nesting.isOutermost()) {
            draft.fromStdin |= draft.afterFrom && lexer.is("stdin");
            draft.afterFrom = lexer.is("from");
        }
        if (lexer.is(':')) {
            substitute();
        }
        draft.end = lexer.end();
        draft.brackets += lexer.is('[') ? 1 : lexer.is(']') ? -1 : 0;
        char last = text.charAt(draft.end - 1);
        draft.colonCouldBeSql =
                last == '\'' || (draft.brackets > 0 && (Names.isPart(last) || ")]\"".indexOf(last) >= 0));
    }

    private void substitute() {
        if (lexer.charAt(lexer.end()) == ':') {
            lexer.resumeAt(lexer.end() + 1);
            return;
        }
        variables
                .reference(text, lexer.start(), draft.colonCouldBeSql, this::error)
                .ifPresent(reference -> {
                    // The E of an escape string must not join the word before it.
                    boolean touches = lexer.charAt(lexer.end()) == '\''
                            && lexer.start() > 0
                            && Names.isPart(text.charAt(lexer.start() - 1));
                    draft.replaced.append(text, draft.copied, lexer.start());
                    draft.replaced.append(touches ? " " : "").append(reference.replacement());
                    draft.copied = reference.end();
                    lexer.resumeAt(reference.end());
                });
    }

    private @Nullable Piece endStatement() {
        int line = draft.line;
        if (draft.fromStdin) {
            return new SqlFile.Copy(line, takeSql(), copyData(line));
        }
        boolean empty = draft.isEmpty();
        String sql = takeSql();
        return empty ? null : new SqlFile.Statement(line, sql);
    }

    private String takeSql() {
        Draft taken = draft;
        draft = new Draft();
        if (!taken.nesting.isOutermost()) {
            throw SetupException.at(source, taken.line, taken.nesting.unclosed());
        }
        String rest = text.substring(taken.copied, taken.end);
        return taken.replaced.isEmpty() ? rest : taken.replaced + rest;
    }

    private String copyData(int line) {
        int headerEnd = lineEnd(lexer.end());
        String restOfLine = text.substring(lexer.end(), headerEnd);
        if (!restOfLine.isBlank() && !restOfLine.stripLeading().startsWith("--")) {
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
                source, line, "the data of this COPY does not end in a line with \\. alone. Was the file cut short?");
    }

    private @Nullable Piece metaCommand() {
        int lineEnd = lineEnd(lexer.start());
        int nameEnd = Math.min(lineEnd, Math.max(lexer.end() + 1, Names.end(text, lexer.end())));
        String name = text.substring(lexer.end(), nameEnd);
        String rest = text.substring(nameEnd, lineEnd);
        draft.interrupted = true;
        if (name.equals("\\")) {
            lexer.resumeAt(nameEnd);
            return null;
        }
        PsqlArguments arguments = PsqlArguments.read(rest, variables);
        boolean guard =
                EXTENSION_GUARD.matcher(text).region(lexer.start(), lineEnd).matches();
        lexer.resumeAt(guard || name.equals("copy") ? lineEnd : nameEnd + arguments.end());
        if (PsqlBranches.COMMANDS.contains(name)) {
            branches.apply(name, arguments.values(), lexer.line());
            return null;
        }
        if (guard || !branches.active()) {
            return null;
        }
        return switch (name) {
            case "g", "gset", "gexec" -> endQuery(name, arguments.values());
            case "set", "unset" -> assign(name, arguments);
            default -> betweenStatements(name, rest, arguments);
        };
    }

    private Piece endQuery(String name, List<String> arguments) {
        List<String> given =
                arguments.stream().takeWhile(word -> !word.startsWith("--")).toList();
        if (draft.isEmpty() || given.size() > (name.equals("gset") ? 1 : 0)) {
            throw error("\\" + name + " must end a query, in place of its ;, and be the last thing on its line.");
        }
        int line = draft.line;
        return switch (name) {
            case "gset" -> new SqlFile.Capture(line, takeSql(), String.join("", given));
            case "gexec" -> new SqlFile.Generator(line, takeSql());
            default -> new SqlFile.Statement(line, takeSql());
        };
    }

    private @Nullable Piece assign(String name, PsqlArguments arguments) {
        List<String> words = arguments.values();
        Matcher cat = CAT.matcher(words.size() == 2 ? words.get(1) : "");
        if (arguments.fault().isPresent() && cat.matches()) {
            return new SqlFile.SetFromFile(lexer.line(), words.get(0), cat.group(1));
        }
        if (!exact(arguments).isEmpty()) {
            variables.set(words.get(0), name.equals("set") ? String.join("", words.subList(1, words.size())) : null);
        }
        return null;
    }

    private @Nullable Piece betweenStatements(String name, String rest, PsqlArguments arguments) {
        if (!draft.isEmpty()) {
            throw error("\\" + Names.shown(name) + " interrupts the statement that starts on line " + draft.line
                    + ". Is a ; missing?");
        }
        return switch (name) {
            case "echo", "qecho", "warn" -> new SqlFile.Echo(lexer.line(), String.join(" ", arguments.values()));
            case "i", "include" -> include(exact(arguments), false);
            case "ir", "include_relative" -> include(exact(arguments), true);
            case "copy" -> copy(PsqlCopy.parse(rest, this::error));
            case "q", "quit" -> {
                quit = !variables.incomplete();
                yield null;
            }
            case "c", "connect" ->
                throw error("\\" + name + " is a psql meta-command that permbench does not run, as a suite has one"
                        + " database. Remove it, or dump with pg_dump and without --create.");
            default -> {
                if (DISPLAY.matcher(name).matches()) {
                    yield null;
                }
                throw error("\\" + Names.shown(name)
                        + " is a psql meta-command that permbench does not run. Remove it, or say it in SQL.");
            }
        };
    }

    private Piece include(List<String> arguments, boolean relative) {
        if (arguments.isEmpty()) {
            throw error("name the file to include.");
        }
        // psql drops the semicolons that people add out of habit.
        return new SqlFile.Include(lexer.line(), arguments.get(0).replaceFirst(";+$", ""), relative);
    }

    private Piece copy(PsqlCopy copy) {
        int line = lexer.line();
        return copy.path().isPresent()
                ? new SqlFile.CopyFile(line, copy.sql(), copy.path().get())
                : new SqlFile.Copy(line, copy.sql(), copyData(line));
    }

    private List<String> exact(PsqlArguments arguments) {
        if (arguments.fault().isPresent()) {
            throw error(arguments.fault().get());
        }
        return arguments.values();
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private SetupException error(String message) {
        return SetupException.at(source, lexer.line(), message);
    }
}
