package org.permbench.migration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.script.PsqlVariables;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlFileSplitter;

/** Goes through a SQL file's up part, and through the files that its {@code \i}, {@code \ir} and {@code \copy} name. */
public final class Includes {
    private static final int MAX_DEPTH = 32;
    private static final Pattern NAMES_A_FILE = Pattern.compile("\\\\(ir?|include\\w*|copy)\\s|`\\s*cat\\s");

    private final Path base;
    private final Function<Path, SourceFile> reader;

    /** {@code base} is where {@code \i} looks first. */
    public Includes(Path base, Function<Path, SourceFile> reader) {
        this.base = base;
        this.reader = reader;
    }

    /** Hands over each piece before the next is read. The visitor meets none that names a file. */
    public void walk(SourceFile file, PsqlVariables variables, BiConsumer<SourceFile, SqlFile.Piece> visitor) {
        walk(file, variables, visitor, List.of(file.path()));
    }

    /** The files that this one may read, as far as that can be told without variables. Faults are left to a walk. */
    public List<SourceFile> of(SourceFile file) {
        List<SourceFile> found = new ArrayList<>();
        if (NAMES_A_FILE.matcher(file.text()).find()) {
            PsqlVariables variables = PsqlVariables.sparingSql(Map.of());
            variables.markIncomplete();
            Function<Path, SourceFile> recording = path -> {
                found.add(reader.apply(path));
                return found.get(found.size() - 1);
            };
            try {
                new Includes(base, recording).walk(file, variables, (source, piece) -> {});
            } catch (SetupException laterReported) {
                return found;
            }
        }
        return found;
    }

    private void walk(
            SourceFile file, PsqlVariables variables, BiConsumer<SourceFile, SqlFile.Piece> visitor, List<Path> chain) {
        SqlFileSplitter splitter = new SqlFileSplitter(file.name(), UpPart.of(file.text()), variables);
        for (Optional<SqlFile.Piece> next = splitter.next(); next.isPresent(); next = splitter.next()) {
            SqlFile.Piece piece = next.get();
            if (piece instanceof SqlFile.Include include) {
                if (chain.size() > MAX_DEPTH) {
                    throw SetupException.at(
                            file.name(),
                            piece.line(),
                            "includes go over " + MAX_DEPTH + " deep. Does a file include itself?");
                }
                read(file, piece, include.path(), include.relative(), variables)
                        .filter(inner -> !(variables.incomplete() && chain.contains(inner.path())))
                        .ifPresent(inner -> walk(
                                inner,
                                variables,
                                visitor,
                                Stream.concat(chain.stream(), Stream.of(inner.path()))
                                        .toList()));
            } else if (piece instanceof SqlFile.SetFromFile set) {
                read(file, piece, set.path(), false, variables)
                        .ifPresent(data -> variables.set(set.name(), data.text().replaceFirst("\\n\\z", "")));
            } else if (piece instanceof SqlFile.CopyFile copy) {
                read(file, piece, copy.path(), false, variables)
                        .ifPresent(
                                data -> visitor.accept(file, new SqlFile.Copy(copy.line(), copy.sql(), data.text())));
            } else {
                visitor.accept(file, piece);
            }
        }
    }

    /** Empty if the file is missing, and only a server can tell its name or whether it is needed. */
    private Optional<SourceFile> read(
            SourceFile from, SqlFile.Piece piece, String name, boolean relative, PsqlVariables variables) {
        Path own = from.path().resolveSibling("");
        // psql would look in its working directory, which is usually some folder above the file.
        Stream<Path> folders = relative
                ? Stream.of(own)
                : Stream.concat(Stream.of(base, Folders.cwd()), Stream.iterate(own, Objects::nonNull, Path::getParent));
        try {
            Optional<Path> found = folders.map(folder -> Folders.resolve(folder, name))
                    .filter(Files::exists)
                    .findFirst();
            return found.isEmpty() && variables.incomplete()
                    ? Optional.empty()
                    : Optional.of(reader.apply(found.orElse(Folders.resolve(own, name))));
        } catch (SetupException e) {
            throw SetupException.at(from.name(), piece.line(), String.valueOf(e.getMessage()));
        }
    }
}
