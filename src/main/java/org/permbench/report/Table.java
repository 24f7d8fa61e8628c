package org.permbench.report;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table, as the console, Markdown and HTML all show it. */
record Table(String caption, List<Column> columns, List<List<Cell>> rows) implements Block {
    private static final Pattern FIGURE = Pattern.compile("[-+]?\\d[\\d,.]*[%x]?( / [\\d,.]+)?");

    /** A column of figures is set flush right. */
    record Column(String title, boolean figures) {}

    /** Leaves out the columns that are empty in every row. */
    static Table of(String caption, List<String> titles, List<List<Cell>> rows) {
        List<Integer> used = IntStream.range(0, titles.size())
                .filter(i -> rows.stream().anyMatch(row -> !row.get(i).text().isEmpty()))
                .boxed()
                .toList();
        return new Table(
                caption,
                used.stream()
                        .map(i ->
                                new Column(titles.get(i), i > 0 && rows.stream().anyMatch(row -> isFigure(row.get(i)))))
                        .toList(),
                rows.stream().map(row -> used.stream().map(row::get).toList()).toList());
    }

    private static boolean isFigure(Cell cell) {
        return cell.tone() != Cell.Tone.CODE
                && cell.tone() != Cell.Tone.PROSE
                && FIGURE.matcher(cell.text()).matches();
    }

    @Override
    public boolean blank() {
        return rows.isEmpty();
    }
}
