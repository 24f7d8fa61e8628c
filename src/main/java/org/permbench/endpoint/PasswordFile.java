package org.permbench.endpoint;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.permbench.input.SetupException;

/** A {@code .pgpass} file. The driver would look in it under the new database's name, which no entry has. */
record PasswordFile(Path path) {
    /** The password of the first entry that matches, or an empty one. */
    String find(String host, int port, String database, String user) {
        if (!Files.isRegularFile(path)) {
            return "";
        }
        List<String> wanted = List.of(host, Integer.toString(port), database, user);
        try {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(PasswordFile::fields)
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

    private static List<String> fields(String line) {
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            if (line.charAt(i) == ':') {
                fields.add(field.toString());
                field.setLength(0);
            } else {
                boolean escape = line.charAt(i) == '\\' && i + 1 < line.length();
                field.append(line.charAt(escape ? ++i : i));
            }
        }
        fields.add(field.toString());
        return fields;
    }
}
