package org.permbench.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;
import org.permbench.script.Command.Capture;
import org.permbench.script.ScriptScanner.Item;
import org.permbench.script.ScriptScanner.Meta;
import org.permbench.script.ScriptScanner.Request;

/** Builds the tree of a script's commands. */
final class ScriptParser {
    static final int MAX_NESTING = 200;

    private static final Set<String> CLOSERS = Set.of("elif", "else", "endif", "endpipeline");
    private static final Pattern SLEEP =
            Pattern.compile("(?::(\\S++)|(\\d{1,18}+))\\s*+(us|ms|s)?", Pattern.CASE_INSENSITIVE);

    private final String source;
    private final Deque<Item> items;
    private boolean inPipeline;

    ScriptParser(String source, String text) {
        this.source = source;
        this.items = new ArrayDeque<>(new ScriptScanner(source, text).scan());
    }

    List<Command> parse() {
        List<Command> commands = block(0);
        if (items.peek() instanceof Meta stray) {
            String opener = stray.name().equals("endpipeline") ? "\\startpipeline" : "\\if";
            throw error(stray, "\\" + stray.name() + " has no " + opener + " before it.");
        }
        if (commands.isEmpty()) {
            throw SetupException.at(source, 1, "the script has no command.");
        }
        return commands;
    }

    /** The commands up to the end, or up to a meta-command that closes a block, which is left unread. */
    private List<Command> block(int depth) {
        List<Command> commands = new ArrayList<>();
        while (!items.isEmpty() && !(items.peek() instanceof Meta next && CLOSERS.contains(next.name()))) {
            Item item = items.remove();
            commands.add(item instanceof Request request ? sql(request) : command((Meta) item, depth));
        }
        return List.copyOf(commands);
    }

    private Command sql(Request request) {
        SqlTemplate template = SqlTemplate.of(request.sql());
        if (!nextIs("gset") && !nextIs("aset")) {
            return new Command.Sql(request.line(), template, Capture.NONE, "");
        }
        Meta meta = (Meta) items.remove();
        if (inPipeline) {
            throw error(meta, "\\" + meta.name() + " is not allowed in a pipeline. Move it after \\endpipeline.");
        }
        String prefix = meta.arguments().strip();
        if (!prefix.isEmpty() && !Names.isValid(prefix)) {
            throw error(
                    meta,
                    "\\" + meta.name() + " takes only a prefix for variable names, not \"" + Names.shown(prefix)
                            + "\".");
        }
        return new Command.Sql(
                request.line(), template, meta.name().equals("gset") ? Capture.GSET : Capture.ASET, prefix);
    }

    private Command command(Meta meta, int depth) {
        return switch (meta.name()) {
            case "set" -> assign(meta);
            case "if" -> conditional(meta, meta, depth + 1);
            case "sleep" -> sleep(meta);
            case "startpipeline" -> pipeline(meta, depth);
            case "syncpipeline" -> sync(meta);
            case "gset", "aset" -> throw error(meta, "\\" + meta.name() + " must follow a SQL statement.");
            case "shell", "setshell" ->
                throw error(
                        meta,
                        "\\" + meta.name() + " is not supported: permbench runs no shell commands. "
                                + "Take the value from \\set, \\gset or a feeder.");
            default ->
                throw error(
                        meta,
                        "unknown meta-command \\" + Names.shown(meta.name())
                                + ". Scripts take \\set, \\if, \\elif, \\else, \\endif, \\sleep, \\gset, \\aset, "
                                + "\\startpipeline, \\syncpipeline and \\endpipeline.");
        };
    }

    private Command assign(Meta meta) {
        List<String> words = meta.words();
        if (words.size() < 2) {
            throw error(meta, "\\set needs a name and an expression: \\set id random(1, 100)");
        }
        String name = variableName(meta, words.get(0));
        String arguments = meta.arguments();
        int nameEnd = arguments.indexOf(name) + name.length();
        int line = meta.line()
                + (int) arguments.chars().limit(nameEnd).filter(c -> c == '\n').count();
        return new Command.Assign(meta.line(), name, Expression.parse(source, line, arguments.substring(nameEnd)));
    }

    private Command conditional(Meta opening, Meta branch, int depth) {
        if (depth > MAX_NESTING) {
            throw error(branch, "\\if and \\elif are nested beyond the limit of " + MAX_NESTING + " levels.");
        }
        Expression condition = Expression.parse(source, branch.line(), branch.arguments());
        List<Command> then = block(depth);
        if (nextIs("elif")) {
            Command rest = conditional(opening, (Meta) items.remove(), depth + 1);
            return new Command.If(branch.line(), condition, then, List.of(rest));
        }
        List<Command> otherwise = List.of();
        if (nextIs("else")) {
            requireNoArguments((Meta) items.remove());
            otherwise = block(depth);
        }
        close(opening, "endif");
        return new Command.If(branch.line(), condition, then, otherwise);
    }

    private Command pipeline(Meta meta, int depth) {
        requireNoArguments(meta);
        if (inPipeline) {
            throw error(meta, "\\startpipeline is already in a pipeline.");
        }
        inPipeline = true;
        List<Command> body = block(depth);
        inPipeline = false;
        close(meta, "endpipeline");
        return new Command.Pipeline(meta.line(), body);
    }

    private Command sync(Meta meta) {
        requireNoArguments(meta);
        if (!inPipeline) {
            throw error(meta, "\\syncpipeline has no \\startpipeline before it.");
        }
        return new Command.Sync(meta.line());
    }

    private Command sleep(Meta meta) {
        Matcher matcher = SLEEP.matcher(meta.arguments().strip());
        if (!matcher.matches()) {
            throw error(meta, "\\sleep takes a whole number or a variable, and then us, ms or s: \\sleep 10 ms");
        }
        String amount = matcher.group(1) == null ? matcher.group(2) : ":" + variableName(meta, matcher.group(1));
        TimeUnit unit =
                switch (matcher.group(3) == null ? "s" : matcher.group(3).toLowerCase(Locale.ROOT)) {
                    case "us" -> TimeUnit.MICROSECONDS;
                    case "ms" -> TimeUnit.MILLISECONDS;
                    default -> TimeUnit.SECONDS;
                };
        return new Command.Sleep(
                meta.line(), Expression.parse(source, meta.line(), amount).truncated(), unit);
    }

    private void close(Meta opening, String closer) {
        if (nextIs(closer)) {
            requireNoArguments((Meta) items.remove());
        } else if (items.peek() instanceof Meta other) {
            throw error(
                    other,
                    "expected \\" + closer + " for the \\" + opening.name() + " on line " + opening.line()
                            + ", but found \\" + other.name() + ".");
        } else {
            throw error(opening, "\\" + opening.name() + " has no \\" + closer + ".");
        }
    }

    private String variableName(Meta meta, String name) {
        if (!Names.isValid(name)) {
            throw error(
                    meta,
                    "\"" + Names.shown(name)
                            + "\" is not a variable name. Use letters, digits and _, and do not start with a digit.");
        }
        return name;
    }

    private void requireNoArguments(Meta meta) {
        if (!meta.arguments().isBlank()) {
            throw error(meta, "\\" + meta.name() + " takes nothing else on its line.");
        }
    }

    private boolean nextIs(String name) {
        return items.peek() instanceof Meta meta && meta.name().equals(name);
    }

    private SetupException error(Meta meta, String message) {
        return SetupException.at(source, meta.line(), message);
    }
}
