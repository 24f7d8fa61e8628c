package org.permbench.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed pgbench script.
 *
 * @param source names it in messages
 * @param text what it was parsed from; null once its commands have been edited
 */
public record Script(String source, @Nullable String text, List<Command> commands) {
    public Script {
        commands = List.copyOf(commands);
    }

    /** Gives a script with at least one command, or throws a {@code SetupException} that names the line. */
    public static Script parse(String source, String text) {
        return new Script(source, text, new ScriptParser(source, text).parse());
    }
}
