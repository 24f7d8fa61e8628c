package org.permbench.endpoint;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.io.input.BOMInputStream;
import org.permbench.input.SetupException;

/**
 * A {@code .pgpass} file. The driver's own reader takes the file's path from the JVM's global state alone, and would
 * look under the new database's name, which no entry has.
 */
record PasswordFile(Path path) {
    private static final CSVFormat ENTRIES = CSVFormat.DEFAULT
            .builder()
            .setDelimiter(':')
            .setQuote(null)
            .setEscape('\\')
            .get();

    /** To libpq, a backslash before any other character is nothing, and one at the end of a line is itself. */
    private static final Pattern ESCAPE = Pattern.compile("(\\\\[:\\\\])|\\\\(?=.)|(\\\\)");

    /** The password of the first entry that matches, or an empty one. */
    String find(String host, int port, String database, String user) {
        if (!Files.isRegularFile(path)) {
            return "";
        }
        List<String> wanted = List.of(host, Integer.toString(port), database, user);
        try (InputStream in = BOMInputStream.builder().setPath(path).get()) {
            String text = ESCAPE.matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .replaceAll("$1$2$2");
            return CSVParser.parse(text, ENTRIES).stream()
                    .filter(fields -> fields.size() > wanted.size()
                            && IntStream.range(0, wanted.size())
                                    .allMatch(i -> fields.get(i).equals("*")
                                            || fields.get(i).equals(wanted.get(i))))
                    .map(fields -> fields.get(wanted.size()))
                    .findFirst()
                    .orElse("");
        } catch (IOException e) {
            throw new SetupException("Cannot read the password file " + path + ".", e);
        }
    }
}
