package org.permbench.script;

import java.util.List;
import java.util.concurrent.TimeUnit;

/** One command of a script. */
public sealed interface Command {
    /** Where the command starts, counted from 1. */
    int line();

    /** What becomes of a statement's rows. */
    enum Capture {
        NONE,
        GSET,
        ASET
    }

    /** One request. {@code prefix} goes before the names of captured columns, and may be empty. */
    record Sql(int line, SqlTemplate template, Capture capture, String prefix) implements Command {}

    /** {@code \set}. */
    record Assign(int line, String name, Expression value) implements Command {}

    /** {@code \if}. An {@code \elif} is an {@code If} that stands alone in {@code otherwise}. */
    record If(int line, Expression condition, List<Command> then, List<Command> otherwise) implements Command {}

    /** {@code \sleep}. The amount is an integer, and may be negative. */
    record Sleep(int line, Expression amount, TimeUnit unit) implements Command {}

    /** From {@code \startpipeline} to {@code \endpipeline}. The body holds no capture and no other pipeline. */
    record Pipeline(int line, List<Command> body) implements Command {}

    /** {@code \syncpipeline}, which occurs only within a {@link Pipeline}. */
    record Sync(int line) implements Command {}
}
