package org.permbench.catalog;

import java.util.Locale;

/** What a policy can allow. */
public enum TableCommand {
    SELECT('r'),
    INSERT('a'),
    UPDATE('w'),
    DELETE('d');

    private final char letter;

    TableCommand(char letter) {
        this.letter = letter;
    }

    char letter() {
        return letter;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
