package org.permbench.catalog;

import java.util.List;
import java.util.Locale;

/** What a policy can allow. */
public enum TableCommand {
    SELECT('r'),
    INSERT('a'),
    UPDATE('w'),
    DELETE('d');

    /** Those that reach rows which are already there. */
    public static final List<TableCommand> REACHING = List.of(SELECT, UPDATE, DELETE);

    private final char letter;

    TableCommand(char letter) {
        this.letter = letter;
    }

    /** As {@code pg_policy} has it. */
    public char letter() {
        return letter;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
