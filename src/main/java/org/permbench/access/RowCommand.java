package org.permbench.access;

import java.util.List;
import java.util.Locale;

/** What can be done to a row. */
enum RowCommand {
    SELECT("r"),
    UPDATE("w"),
    DELETE("d"),
    INSERT("a");

    /** Those that reach rows which are already there. */
    static final List<RowCommand> REACHING = List.of(SELECT, UPDATE, DELETE);

    /** As {@code pg_policy} has it. */
    final String letter;

    RowCommand(String letter) {
        this.letter = letter;
    }

    String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
