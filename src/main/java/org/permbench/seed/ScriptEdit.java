package org.permbench.seed;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.permbench.script.Command;
import org.permbench.script.Script;
import org.permbench.script.SqlTemplate;

/** Changes the SQL of a script, and keeps its lines and meta-commands. */
record ScriptEdit(String source, BiFunction<Integer, String, String> change) {
    /** {@code change} takes a statement's line and text. */
    static Script of(Script script, BiFunction<Integer, String, String> change) {
        return new Script(script.source(), null, new ScriptEdit(script.source(), change).apply(script.commands()));
    }

    private List<Command> apply(List<Command> commands) {
        return commands.stream().map(this::apply).toList();
    }

    private Command apply(Command command) {
        if (command instanceof Command.If branch) {
            return new Command.If(branch.line(), branch.condition(), apply(branch.then()), apply(branch.otherwise()));
        }
        if (command instanceof Command.Pipeline pipeline) {
            return new Command.Pipeline(pipeline.line(), apply(pipeline.body()));
        }
        if (!(command instanceof Command.Sql sql)) {
            return command;
        }
        String changed = change.apply(sql.line(), sql.template().text());
        if (changed.equals(sql.template().text())) {
            return command;
        }
        // The text has lost the backslashes of \; so its statements are joined again.
        String joined = Script.parse(source, changed).commands().stream()
                .map(part -> ((Command.Sql) part).template().text())
                .collect(Collectors.joining("\\;"));
        SqlTemplate template =
                ((Command.Sql) Script.parse(source, joined).commands().get(0)).template();
        return new Command.Sql(sql.line(), template, sql.capture(), sql.prefix());
    }
}
