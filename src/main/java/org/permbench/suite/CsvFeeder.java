package org.permbench.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.permbench.input.DelimitedFile;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;

/** Reads a feeder from a CSV file. Its header names the script's variables, in any letter case. */
final class CsvFeeder {
    private static final int MAX_COLUMNS = 1_000;
    private static final Pattern VARIABLE = Pattern.compile("(?:(?<!:):|\\\\set\\s+)([\\p{L}_][\\p{L}\\d_]*)");

    private CsvFeeder() {}

    static Feeder.Rows read(SourceFile file, String script) {
        List<DelimitedFile.Row> table = DelimitedFile.rows(file);
        if (table.size() < 2) {
            throw SetupException.at(file.name(), 1, "a feeder needs a header of variable names and at least one row.");
        }
        DelimitedFile.Row header = table.get(0);
        List<String> columns = columns(file, header, script);
        List<List<String>> rows = new ArrayList<>();
        for (DelimitedFile.Row row : table.subList(1, table.size())) {
            List<String> cells = row.trimmed(columns.size());
            if (cells.size() != columns.size()) {
                throw SetupException.at(
                        file.name(),
                        row.line(),
                        "this row has " + cells.size() + " cells, but the header on line " + header.line() + " has "
                                + columns.size() + ". Quote a value that holds the separator, keep the separators of"
                                + " empty cells, and start a title above the header with #.");
            }
            if (cells.equals(header.trimmed(0))) {
                throw SetupException.at(file.name(), row.line(), "the header is repeated here. Remove this row.");
            }
            rows.add(cells);
        }
        return new Feeder.Rows(file.name(), columns, List.copyOf(rows));
    }

    private static List<String> columns(SourceFile file, DelimitedFile.Row header, String script) {
        List<String> used =
                VARIABLE.matcher(script).results().map(match -> match.group(1)).toList();
        List<String> columns = new ArrayList<>();
        for (String cell : header.trimmed(0)) {
            String plain = DelimitedFile.columnName(cell);
            String name = used.contains(cell)
                    ? cell
                    : used.stream().filter(plain::equalsIgnoreCase).findFirst().orElse(plain);
            if (!Sizing.isVariableName(name)) {
                throw SetupException.at(
                        file.name(),
                        header.line(),
                        "column " + (columns.size() + 1) + " is headed \"" + cell + "\", which is no variable name."
                                + " The first row must name the columns. Start a title above it with #.");
            }
            if (columns.contains(name)) {
                throw SetupException.at(file.name(), header.line(), "two columns are named " + name + ".");
            }
            if (columns.size() == MAX_COLUMNS) {
                throw SetupException.at(file.name(), header.line(), "beyond the limit of " + MAX_COLUMNS + " columns.");
            }
            columns.add(name);
        }
        return List.copyOf(columns);
    }
}
