package org.permbench.script;

import java.util.List;

/** A parsed pgbench script. {@code source} names it in messages. */
public record Script(String source, List<Command> commands) {
    public Script {
        commands = List.copyOf(commands);
    }

    /** Gives a script with at least one command, or throws a {@code SetupException} that names the line. */
    public static Script parse(String source, String text) {
        return new Script(source, new ScriptParser(source, text).parse());
    }
}
