package org.permbench.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Where paths start, and how messages spell them. */
public final class Folders {
    private Folders() {}

    /** The folder that holds the bundled {@code scenarios/}, {@code engines/} and {@code feeders/}. */
    public static Path home() {
        return property("permbench.home");
    }

    /** The directory that the user ran the command in. */
    public static Path cwd() {
        return property("permbench.cwd");
    }

    /** The path that a user means by this text. A leading {@code ~/} is their home, which no shell expands in a list. */
    public static Path resolve(Path base, String text) {
        try {
            String expanded = text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
            return base.resolve(expanded).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new SetupException(
                    "\"" + text + "\" is not a usable path. If it has accents, use a UTF-8 locale, such as"
                            + " LC_ALL=C.UTF-8.",
                    e);
        }
    }

    /** The path from the user's directory or else from {@link #home}, if it lies below one of them. */
    public static String shortName(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        for (Path base : List.of(cwd(), home())) {
            if (absolute.startsWith(base) && !absolute.equals(base) && base.getParent() != null) {
                return base.relativize(absolute).toString();
            }
        }
        return absolute.toString();
    }

    /** What a folder holds, in name order, without hidden files. */
    public static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
                    .sorted(Comparator.comparing(path -> String.valueOf(path.getFileName())))
                    .toList();
        } catch (IOException e) {
            throw SourceFile.unreadable(folder, e);
        }
    }

    private static Path property(String name) {
        return resolve(Path.of(""), System.getProperty(name, ""));
    }
}
