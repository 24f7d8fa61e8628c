package org.permbench.client;

import java.util.List;
import java.util.Set;
import org.permbench.input.SetupException;
import org.permbench.script.Command;
import org.permbench.script.SqlTemplate;
import org.permbench.settings.Protocol;

/** Refuses, before any load, a script that cannot work with its feeder or its protocol. */
final class ProgramValidator {
    private final Program program;
    private final List<String> columns;
    private final Protocol protocol;

    private ProgramValidator(Program program, List<String> columns, Protocol protocol) {
        this.program = program;
        this.columns = columns;
        this.protocol = protocol;
    }

    static void validate(Program program, List<String> feederColumns, Protocol protocol) {
        program.visit(new ProgramValidator(program, feederColumns, protocol)::command);
    }

    private void command(Command command) {
        if (command instanceof Command.Sql sql) {
            statement(sql);
        } else if (command instanceof Command.Assign assign && !columns.contains(assign.name())) {
            known(command, assign.value().variables());
        } else if (command instanceof Command.If branch) {
            known(command, branch.condition().variables());
        } else if (command instanceof Command.Sleep sleep) {
            known(command, sleep.amount().variables());
        } else if (command instanceof Command.Pipeline && protocol == Protocol.SIMPLE) {
            throw refusal(command, "\\startpipeline needs protocol extended, prepared or pipeline.");
        }
    }

    private void statement(Command.Sql sql) {
        if (sql.template().statements() > 1 && protocol != Protocol.SIMPLE) {
            throw refusal(sql, "\\; needs protocol simple. Write separate statements, or use \\startpipeline.");
        }
        int brackets = 0;
        for (SqlTemplate.Part part : sql.template().parts()) {
            if (part instanceof SqlTemplate.Text text && text.context() == SqlTemplate.Context.CODE) {
                brackets += text.sql()
                        .chars()
                        .map(c -> c == '[' ? 1 : c == ']' ? -1 : 0)
                        .sum();
            } else if (part instanceof SqlTemplate.Variable variable) {
                if (variable.context() == SqlTemplate.Context.QUOTED) {
                    quoted(sql, variable.name());
                } else if (variable.context() == SqlTemplate.Context.CODE && brackets <= 0) {
                    known(sql, Set.of(variable.name())); // Within brackets it may be an array slice.
                }
            }
        }
    }

    private void quoted(Command.Sql sql, String name) {
        String wayOut = " Write it bare, as :" + name + " or as 'text' || :" + name + ".";
        if (columns.contains(name)) {
            throw refusal(sql, "the feeder's :" + name + " stands inside quotes." + wayOut);
        }
        if (protocol != Protocol.SIMPLE && program.knows(name)) {
            throw refusal(
                    sql, ":" + name + " stands inside quotes, where only protocol simple can put a value." + wayOut);
        }
    }

    private void known(Command command, Set<String> names) {
        for (String name : names) {
            if (!program.mayKnow(name)) {
                throw refusal(
                        command,
                        "unknown variable :" + name + ". "
                                + (columns.isEmpty()
                                        ? "Give it a value with \\set, a feeder or var." + name + "."
                                        : "The feeder has: " + String.join(", ", columns) + "."));
            }
        }
    }

    private SetupException refusal(Command command, String message) {
        return SetupException.at(program.source(), command.line(), message);
    }
}
