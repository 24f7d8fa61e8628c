package org.permbench.script;

import java.util.List;
import java.util.Map;

/** Splits an engine, migration, dump or seed file as psql would. Faults are {@code SetupException}s with a line. */
public final class SqlFile {
    /** One statement: the file's own text from its first token to its last, without the {@code ;}. */
    public sealed interface Piece {
        /** The line of the first token. */
        int line();

        String sql();
    }

    /** An ordinary statement. */
    public record Statement(int line, String sql) implements Piece {}

    /** {@code COPY ... FROM stdin} and the lines that follow it, without the closing {@code \.}. */
    public record Copy(int line, String sql, String data) implements Piece {}

    /** A query that ended in {@code \gexec}: each cell of its result is a statement to run. */
    public record Generator(int line, String sql) implements Piece {}

    private SqlFile() {}

    /** Leaves every statement untouched. */
    public static List<Piece> split(String source, String text) {
        return new SqlFileSplitter(source, text, null).split();
    }

    /**
     * Also replaces {@code :name}, {@code :'name'} and {@code :"name"} outside quotes, comments and COPY data. An
     * unknown {@code :name} stays, since it may be an array slice; the quoted forms must be known.
     */
    public static List<Piece> split(String source, String text, Map<String, String> variables) {
        return new SqlFileSplitter(source, text, variables).split();
    }
}
