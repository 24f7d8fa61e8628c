package org.permbench.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.permbench.input.DelimitedFile;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Words;

/**
 * One line of a budgets file. The columns are scale, workload and p95_ms, or the last two alone. A header is optional,
 * and may give them in another order, and add a shape and a last column of remarks.
 *
 * @param size as {@link Size#key}
 */
record BudgetLine(int number, String size, String workload, double limitMs) {
    private static final String SCALE = "scale";
    private static final String SHAPE = "shape";
    private static final String WORKLOAD = "workload";
    private static final String LIMIT = "p95_ms";
    private static final List<String> USUAL = List.of(SCALE, WORKLOAD, LIMIT);
    private static final Map<String, String> OTHER_NAMES = Map.of("p95", LIMIT, "p95_(ms)", LIMIT, "budget_ms", LIMIT);

    static List<BudgetLine> readAll(SourceFile file) {
        List<BudgetLine> lines = new ArrayList<>();
        List<String> header = List.of();
        boolean remarks = false;
        for (DelimitedFile.Row row : DelimitedFile.rowsWithoutComments(file)) {
            try {
                List<String> cells = cells(row);
                List<String> names = cells.stream()
                        .map(DelimitedFile::columnName)
                        .map(name -> OTHER_NAMES.getOrDefault(name, name))
                        .toList();
                if (names.contains(WORKLOAD) && cells.stream().noneMatch(cell -> cell.matches("[0-9.,]+"))) {
                    remarks = names.get(names.size() - 1).matches("(note|remark|comment)s?");
                    header = header(names.subList(0, names.size() - (remarks ? 1 : 0)));
                } else if (remarks && cells.size() > header.size()) {
                    lines.add(parse(row.line(), header, cells.subList(0, header.size())));
                } else if (!cells.isEmpty()) {
                    List<String> usual = cells.size() == 2 ? USUAL.subList(1, 3) : USUAL;
                    lines.add(parse(row.line(), header.isEmpty() ? usual : header, cells));
                }
            } catch (SetupException e) {
                throw SetupException.at(file.name(), row.line(), String.valueOf(e.getMessage()));
            }
        }
        return lines;
    }

    /** Cells may also be lined up with spaces, and be followed by a comment. */
    private static List<String> cells(DelimitedFile.Row row) {
        List<String> cells = row.trimmed(0);
        return (cells.size() == 1 ? List.of(cells.get(0).split("\\h+", -1)) : cells)
                .stream()
                        .takeWhile(cell -> !cell.startsWith("#"))
                        .map(cell -> cell.replaceFirst("(?s)\\h#.*", "")
                                .replaceAll("\\h", " ")
                                .strip())
                        .filter(cell -> !cell.isEmpty())
                        .toList();
    }

    private static List<String> header(List<String> names) {
        if (!names.contains(LIMIT)
                || !List.of(SCALE, SHAPE, WORKLOAD, LIMIT).containsAll(names)
                || names.stream().distinct().count() < names.size()) {
            throw new SetupException("the header has " + String.join(", ", names)
                    + ". It needs workload and p95_ms, and may have scale, shape and remarks, each once.");
        }
        return names;
    }

    private static BudgetLine parse(int number, List<String> columns, List<String> cells) {
        if (cells.size() != columns.size()) {
            throw new SetupException("expected " + columns.size() + " cells (" + String.join(", ", columns)
                    + ") but found " + cells.size() + ". Use one kind of separator, and start a remark with #.");
        }
        Size size = new Size(
                columns.contains(SCALE) ? cells.get(columns.indexOf(SCALE)) : Size.DEFAULT,
                columns.contains(SHAPE) ? cells.get(columns.indexOf(SHAPE)) : Size.DEFAULT);
        return new BudgetLine(
                number,
                size.key().replaceFirst("-default$", ""),
                cells.get(columns.indexOf(WORKLOAD)),
                milliseconds(cells.get(columns.indexOf(LIMIT))));
    }

    private static double milliseconds(String cell) {
        String number = cell.replaceFirst("(?i) ?ms$", "");
        if (number.matches("[1-9][0-9]{0,2},[0-9]{3}")) {
            throw new SetupException("the comma in \"" + cell + "\" could mark decimals or thousands. Write "
                    + number.replace(',', '.') + " or " + number.replace(",", "") + ".");
        }
        try {
            return Words.positive(number.replace(',', '.'));
        } catch (SetupException e) {
            throw new SetupException("\"" + cell + "\" is not a p95 in milliseconds above 0, such as 2 or 0.5.", e);
        }
    }
}
