package org.permbench.client;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.permbench.script.Command;
import org.permbench.script.SqlTemplate;
import org.permbench.script.SqlText;
import org.permbench.script.Value;
import org.permbench.script.Variables;

/** One SQL command of a script, ready to be sent as text or with bound values. */
final class Request {
    /** What a statement does to the transaction block. */
    enum Control {
        NONE,
        BEGIN,
        SAVEPOINT,
        END
    }

    /** A variable's place in the statement, and the text before it. */
    private record Gap(String before, String name, boolean quoted) {}

    final int index;
    final Command.Sql command;
    final Control control;
    private final Gap[] gaps;
    private final String tail;
    private final String jdbcSql;
    private final List<String> parameters = new ArrayList<>();

    /** {@code isVariable} tells variables from look-alikes, such as the colon in a JSON literal or an array slice. */
    Request(int index, Command.Sql command, Predicate<String> isVariable) {
        this.index = index;
        this.command = command;
        this.control = control(SqlText.leadingWords(command.template().text(), 3));
        List<Gap> found = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        StringBuilder jdbc = new StringBuilder();
        for (SqlTemplate.Part part : command.template().parts()) {
            if (part instanceof SqlTemplate.Text plain) {
                text.append(plain.sql());
                jdbc.append(
                        plain.context() == SqlTemplate.Context.CODE
                                ? plain.sql().replace("?", "??")
                                : plain.sql());
            } else if (part instanceof SqlTemplate.Variable variable) {
                boolean replaced =
                        variable.context() != SqlTemplate.Context.COMMENT && isVariable.test(variable.name());
                boolean quoted = variable.context() == SqlTemplate.Context.QUOTED;
                if (replaced) {
                    found.add(new Gap(text.toString(), variable.name(), quoted));
                    text.setLength(0);
                } else {
                    text.append(':').append(variable.name());
                }
                if (replaced && !quoted) {
                    jdbc.append('?');
                    parameters.add(variable.name());
                } else {
                    jdbc.append(':').append(variable.name());
                }
            }
        }
        this.gaps = found.toArray(Gap[]::new);
        this.tail = text.toString();
        this.jdbcSql = jdbc.toString();
    }

    /** The statement with its variables pasted in, as the simple protocol sends it. */
    String text(Variables variables) {
        if (gaps.length == 0) {
            return tail;
        }
        StringBuilder sql = new StringBuilder(256);
        for (Gap gap : gaps) {
            sql.append(gap.before);
            Value value = variables.get(gap.name);
            if (value == null) {
                sql.append(':').append(gap.name);
            } else if (value instanceof Value.Data data) {
                sql.append(pasted(gap, data.value()));
            } else {
                sql.append(value.text());
            }
        }
        return sql.append(tail).toString();
    }

    /** The statement with a placeholder for each of {@link #parameters}. */
    String jdbcSql() {
        return jdbcSql;
    }

    List<String> parameters() {
        return parameters;
    }

    private static String pasted(Gap gap, String data) {
        if (gap.quoted) {
            throw new ScriptFault(":" + gap.name + " holds a feeder's value, which cannot stand inside quotes");
        }
        // Without its parentheses, a negative number after a minus would start a comment.
        return Feed.isInteger(data) ? "(" + data + ")" : SqlText.literal(data);
    }

    private static Control control(List<String> words) {
        return switch (words.isEmpty() ? "" : words.get(0)) {
            case "begin", "start" -> Control.BEGIN;
            case "savepoint", "release" -> Control.SAVEPOINT;
            case "rollback" -> words.contains("to") ? Control.SAVEPOINT : Control.END;
            case "commit", "end", "abort" -> Control.END;
            default -> Control.NONE;
        };
    }
}
