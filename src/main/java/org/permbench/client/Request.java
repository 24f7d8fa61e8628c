package org.permbench.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.permbench.script.Command;
import org.permbench.script.Script;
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
    private record Gap(String before, String name, boolean quoted, boolean fed) {}

    /** A feeder's 123 may be a number, or the text of a text column. */
    enum Spelling {
        UNSETTLED,
        BARE,
        QUOTED
    }

    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge", "with", "execute", "copy");
    private static final Set<String> CONFIGURES = Set.of("set", "reset", "discard");

    final int index;
    final Command.Sql command;
    final Control control;

    /** Whether the server counts the rows that it changes. */
    final boolean writes;

    /** Whether it only sets or resets the session's state. */
    final boolean configures;

    /** How the simple protocol spells a feeder's integers here. It is settled by the first that any client sends. */
    volatile Spelling integers;

    private final Gap[] gaps;
    private final String tail;
    private final String jdbcSql;
    private final List<String> parameters = new ArrayList<>();

    /** {@code isVariable} tells variables from look-alikes, such as the colon in a JSON literal or an array slice. */
    Request(int index, Command.Sql command, Predicate<String> isVariable, Predicate<String> isFed) {
        this.index = index;
        this.command = command;
        this.control = control(SqlText.leadingWords(command.template().text(), 3));
        List<Command> joined = command.template().statements() == 1
                ? List.of(command)
                : Script.parse("", command.template().text()).commands();
        List<String> last = joined.get(joined.size() - 1) instanceof Command.Sql sql
                ? SqlText.leadingWords(sql.template().text(), 1)
                : List.of();
        this.writes = last.stream().anyMatch(WRITES::contains);
        this.configures = joined.size() == 1 && last.stream().anyMatch(CONFIGURES::contains);
        this.integers =
                joined.size() == 1 && control == Control.NONE && !configures ? Spelling.UNSETTLED : Spelling.BARE;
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
                    found.add(
                            new Gap(text.toString(), variable.name(), quoted, !quoted && isFed.test(variable.name())));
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
        if (found.stream().noneMatch(Gap::fed)) {
            this.integers = Spelling.BARE;
        }
        this.tail = text.toString();
        this.jdbcSql = jdbc.toString();
    }

    /** The statement with its variables pasted in, as the simple protocol sends it. */
    String text(Variables variables) {
        return text(variables, integers);
    }

    /** Whether {@link #integers} is still open, and these values depend on it. */
    boolean needsSettling(Variables variables) {
        return integers == Spelling.UNSETTLED
                && gaps.length > 0
                && Arrays.stream(gaps).anyMatch(gap -> {
                    Value value = variables.get(gap.name);
                    return gap.fed && value != null && Feed.isInteger(value.text());
                });
    }

    String text(Variables variables, Spelling spelling) {
        if (gaps.length == 0) {
            return tail;
        }
        StringBuilder sql = new StringBuilder(256);
        for (Gap gap : gaps) {
            sql.append(gap.before);
            Value value = variables.get(gap.name);
            if (value == null) {
                sql.append(':').append(gap.name);
            } else if (spelling == Spelling.QUOTED && gap.fed && !(value instanceof Value.Null)) {
                sql.append(SqlText.literal(value.text()));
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
