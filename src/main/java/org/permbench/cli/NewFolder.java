package org.permbench.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;

/** Writes a suite's files into a folder, and overwrites nothing. */
final class NewFolder {
    private NewFolder() {}

    static void requireFree(Path folder, List<String> names) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new SetupException(Folders.shortName(folder) + " is a file, and init needs a folder.");
        }
        for (String name : names) {
            if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                throw new SetupException(Folders.shortName(folder.resolve(name))
                        + " exists already, and init overwrites nothing. Name a new folder.");
            }
        }
    }

    /** {@code files} has each text under its path within the folder. */
    static void write(Path folder, Map<String, String> files) {
        requireFree(
                folder,
                files.keySet().stream()
                        .map(name -> Path.of(name).getName(0).toString())
                        .sorted()
                        .toList());
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(path.resolveSibling(""));
                Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW);
            }
        } catch (AccessDeniedException e) {
            throw new SetupException("cannot write " + e.getFile() + ": permission denied.", e);
        } catch (FileAlreadyExistsException e) {
            throw new SetupException(e.getFile() + " is a file, and init needs a folder.", e);
        } catch (IOException e) {
            throw new SetupException("cannot write a suite to " + Folders.shortName(folder) + ": " + e.getMessage(), e);
        }
    }
}
