package org.permbench.generate;

import com.typesafe.config.ConfigUtil;
import java.util.List;
import java.util.stream.Collectors;

/** Writes users' text into a configuration file. */
final class Hocon {
    private Hocon() {}

    static String text(String value) {
        return value.matches("(?!.*//|true|false|null|include)[A-Za-z_.][\\w./-]*")
                ? value
                : ConfigUtil.quoteString(value);
    }

    /** On one line if it is short. */
    static String list(List<String> values) {
        List<String> items = values.stream().map(Hocon::text).toList();
        String line = String.join(", ", items);
        return line.length() < 90
                ? "[" + line + "]"
                : "[\n" + String.join("\n", items).indent(2) + "]";
    }

    /** Lines that each start with the mark, which is that of HOCON or of SQL. */
    static String comment(String mark, String text) {
        return text.lines()
                .map(line -> (mark + " " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
