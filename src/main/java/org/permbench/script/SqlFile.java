package org.permbench.script;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** A query that ended in {@code \gset}: each column of its one row sets a variable, named with the prefix. */
    public record Capture(int line, String sql, String prefix) implements Piece {}

    /** A {@code \copy} from a file, as a {@code COPY ... FROM stdin}. */
    public record CopyFile(int line, String sql, String path) implements Piece {}

    /** {@code \i}, or with {@code relative} {@code \ir}. */
    public record Include(int line, String path, boolean relative) implements Piece {
        @Override
        public String sql() {
            return "";
        }
    }

    /** {@code \set name `cat path`}, the one use of a shell that needs none. */
    public record SetFromFile(int line, String name, String path) implements Piece {
        @Override
        public String sql() {
            return "";
        }
    }

    /** {@code \echo}. */
    public record Echo(int line, String text) implements Piece {
        @Override
        public String sql() {
            return "";
        }
    }

    private SqlFile() {}

    /** Leaves every statement untouched. */
    public static List<Piece> split(String source, String text) {
        return all(new SqlFileSplitter(source, text, PsqlVariables.none()));
    }

    /**
     * Also replaces {@code :name}, {@code :'name'} and {@code :"name"} outside quotes, comments and COPY data. An
     * unknown {@code :name} stays, since it may be an array slice; the quoted forms must be known.
     */
    public static List<Piece> split(String source, String text, Map<String, String> variables) {
        return all(new SqlFileSplitter(source, text, PsqlVariables.of(variables)));
    }

    private static List<Piece> all(SqlFileSplitter splitter) {
        return Stream.generate(splitter::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .filter(piece -> !(piece instanceof Echo))
                .toList();
    }
}
