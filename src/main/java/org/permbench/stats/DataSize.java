package org.permbench.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.permbench.result.RunResult;

/** The data that a variant ran on. Only variants of one size are compared. */
public record DataSize(String scale, String shape, Map<String, String> variables) {

    static DataSize of(RunResult result) {
        return new DataSize(
                result.heading().scale(),
                result.heading().shape(),
                result.variant().variables());
    }

    /** Such as {@code medium, deep}. */
    public String text() {
        List<String> parts = new ArrayList<>(List.of(scale));
        if (!shape.equals("default")) {
            parts.add(shape);
        }
        variables.forEach((name, value) -> parts.add(name + "=" + value));
        return String.join(", ", parts);
    }
}
