package org.permbench.synthesize;

import java.util.Locale;
import java.util.stream.Stream;

/** How many rows a table gets, from the fewest to the most. Each is a variable of the suite. */
public enum Level {
    TENANT("tenants", 3, 40, 400),
    USER("users", 9, 200, 2_000),
    FEW("few", 14, 600, 10_000),
    MANY("many", 22, 1_200, 40_000),
    ROW("rows", 40, 10_000, 1_000_000);

    final String variable;
    final int tiny;

    /** As the suite's formulas give them. */
    final int small;

    final int large;

    Level(String variable, int tiny, int small, int large) {
        this.variable = variable;
        this.tiny = tiny;
        this.small = small;
        this.large = large;
    }

    /** What stands in a {@link RowFormula} for the number of the row that this one belongs to at this level. */
    String number() {
        return "{" + name().toLowerCase(Locale.ROOT) + "}";
    }

    Level finer() {
        return Stream.of(values())
                .filter(other -> other.compareTo(this) > 0)
                .findFirst()
                .orElse(ROW);
    }

    Level atMost(Level other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Level atLeast(Level other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
