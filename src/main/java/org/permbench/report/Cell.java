package org.permbench.report;

import java.util.List;
import java.util.stream.Stream;
import org.permbench.verdict.Figures;

/**
 * A cell of a table.
 *
 * @param aside a lesser second part, such as an interval
 */
record Cell(String text, String aside, Tone tone) {
    static final Cell EMPTY = of("");

    /** How HTML sets a cell. The text alone must say the same. */
    enum Tone {
        PLAIN,
        GOOD,
        WARN,
        BAD,
        BEST,
        CODE,
        PROSE
    }

    static Cell of(String text) {
        return new Cell(text, "", Tone.PLAIN);
    }

    static List<Cell> row(String... texts) {
        return Stream.of(texts).map(Cell::of).toList();
    }

    /** Both parts, on one line. */
    String flat() {
        return Figures.line(aside.isEmpty() ? text : text + " (" + aside + ")");
    }
}
