package org.permbench.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads delimited text as people and spreadsheets save it. The separator is a tab, semicolon, comma or bar, whichever
 * the first row has, in that order. Blank rows, spaces around cells and {@code #} lines above the first row do not count.
 */
public final class DelimitedFile {
    /** The most rows below a header. */
    public static final int MAX_ROWS = 1_000_000;

    private static final int MAX_CELLS = 8_000_000;
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([\t;,|])\"?[\t;,| ]*");
    private static final Pattern LINE = Pattern.compile("([^\\r\\n]*+)(?:\\r\\n?|\\n|\\z)");
    private static final Pattern COMMENT = Pattern.compile("(?md)^\\h*#.*$");

    private DelimitedFile() {}

    /** The cells of one row, and the line on which it starts. */
    public record Row(int line, List<String> cells) {
        /** Without the empty cells that a spreadsheet leaves at the end, but with at least this many if it has them. */
        public List<String> trimmed(int keep) {
            int size = cells.size();
            while (size > keep && cells.get(size - 1).isEmpty()) {
                size--;
            }
            return size == cells.size() ? cells : List.copyOf(cells.subList(0, size));
        }
    }

    /** The rows of a file whose cells are data, and so may start with {@code #}. */
    public static List<Row> rows(SourceFile file) {
        return parse(file.name(), file.text());
    }

    /** The rows of a file that may have a {@code #} line anywhere. */
    public static List<Row> rowsWithoutComments(SourceFile file) {
        return parse(file.name(), COMMENT.matcher(file.text()).replaceAll(""));
    }

    /** A header cell as a name: {@code User ID} is {@code user_id}. */
    public static String columnName(String header) {
        return header.replaceAll("[\\h\\v-]+", " ").strip().replace(' ', '_').toLowerCase(Locale.ROOT);
    }

    private static List<Row> parse(String source, String text) {
        Matcher next = LINE.matcher(text);
        for (int line = 1; next.find(); line++) {
            String first = next.group(1);
            Matcher hint = EXCEL_HINT.matcher(first);
            if (hint.matches()) {
                return split(source, text.substring(next.end()), hint.group(1).charAt(0), line + 1);
            }
            if (!first.matches("(?s)[\\h;,|\"]*+(#.*)?")) {
                return split(source, text.substring(next.start()), separator(first), line);
            }
        }
        return List.of();
    }

    private static char separator(String firstRow) {
        String unquoted = firstRow.replaceAll("\"[^\"]*\"", "x");
        // A tab that only pads a row, or the cells around another separator, is not the separator.
        for (String row : List.of(unquoted.strip().replaceAll("(?<=[;,|])\t++", ""), unquoted)) {
            for (char candidate : SEPARATORS) {
                if (row.indexOf(candidate) >= 0) {
                    return candidate;
                }
            }
        }
        return ',';
    }

    private static List<Row> split(String source, String text, char separator, int firstLine) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        int line = firstLine;
        long cells = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            Iterator<CSVRecord> records = parser.iterator();
            while (records.hasNext()) {
                List<String> values = List.of(records.next().values());
                if (!values.stream().allMatch(String::isBlank)) {
                    rows.add(new Row(line, values));
                    cells += values.size();
                }
                if (rows.size() > MAX_ROWS + 1 || cells > MAX_CELLS) {
                    throw SetupException.at(
                            source, line, "beyond the limit of " + MAX_ROWS + " rows or " + MAX_CELLS + " cells.");
                }
                line = firstLine + (int) parser.getCurrentLineNumber();
            }
        } catch (IOException | UncheckedIOException e) {
            throw SetupException.at(
                    source,
                    line,
                    "a quoted cell is not closed, or text follows its closing quote. Inside quotes, write \" as \"\".");
        }
        return rows;
    }
}
