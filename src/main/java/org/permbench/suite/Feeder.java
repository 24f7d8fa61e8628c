package org.permbench.suite;

import java.util.List;
import org.permbench.input.SourceFile;

/** Rows of variables for a script. */
public sealed interface Feeder {
    /** The file's short name, for messages. */
    String source();

    /** A query with variables, to run once its phase is seeded. */
    record Query(SourceFile file) implements Feeder {
        @Override
        public String source() {
            return file.name();
        }
    }

    /** A CSV file: at least one row, each with a value for every column. An empty cell is an empty string. */
    record Rows(String source, List<String> columns, List<List<String>> rows) implements Feeder {}
}
