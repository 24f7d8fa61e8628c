package org.permbench.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.permbench.input.SetupException;

/** The {@code \if} blocks that are open in one file. */
final class PsqlBranches {
    static final Set<String> COMMANDS = Set.of("if", "elif", "else", "endif");

    private static final class Block {
        final int line;
        final boolean reachable;
        boolean active;
        boolean taken;
        boolean inElse;

        Block(int line, boolean reachable) {
            this.line = line;
            this.reachable = reachable;
        }
    }

    private final String source;
    private final PsqlVariables variables;
    private final Deque<Block> open = new ArrayDeque<>();

    PsqlBranches(String source, PsqlVariables variables) {
        this.source = source;
        this.variables = variables;
    }

    /** Whether what is read now counts. */
    boolean active() {
        return open.isEmpty() || open.element().active;
    }

    void apply(String command, List<String> condition, int line) {
        if (command.equals("if")) {
            open.push(new Block(line, active()));
        } else if (open.isEmpty()) {
            throw SetupException.at(source, line, "\\" + command + " has no \\if.");
        } else if (command.equals("endif")) {
            open.pop();
            return;
        }
        Block block = open.element();
        if (block.inElse) {
            throw SetupException.at(source, line, "\\" + command + " cannot follow \\else.");
        }
        block.inElse = command.equals("else");
        block.active = block.reachable
                && (variables.incomplete()
                        || (!block.taken && (block.inElse || isTrue(String.join(" ", condition), line))));
        block.taken |= block.active;
    }

    void requireClosed() {
        if (!open.isEmpty()) {
            throw SetupException.at(source, open.element().line, "this \\if has no \\endif.");
        }
    }

    /** As in psql, the start of a word will do. */
    private boolean isTrue(String condition, int line) {
        String word = condition.toLowerCase(Locale.ROOT);
        if (word.matches("t|tr|tru|true|y|ye|yes|on|1")) {
            return true;
        }
        if (word.matches("f|fa|fal|fals|false|n|no|of|off|0")) {
            return false;
        }
        throw SetupException.at(
                source,
                line,
                "the condition is \"" + Names.shown(condition) + "\", and must be true or false."
                        + " Work it out in a query that ends in \\gset.");
    }
}
