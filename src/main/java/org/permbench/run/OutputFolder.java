package org.permbench.run;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;

/** The folder for a run's files. It may hold another run's, of which nothing is ever overwritten. */
public final class OutputFolder {
    private final Path path;

    /** Creates the folder and proves that it can be written. */
    public OutputFolder(Optional<Path> out) {
        Path wanted = out.orElse(Folders.cwd().resolve("reports"));
        try {
            Files.createDirectories(wanted);
            String now = LocalDateTime.now(ZoneId.systemDefault())
                    .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT));
            path = out.isPresent() ? wanted : claim(wanted, now, "", Files::createDirectory);
            Path trial = Files.createTempFile(path, ".trial", "");
            try {
                Files.write(trial, new byte[4096]);
            } finally {
                Files.delete(trial);
            }
        } catch (IOException e) {
            throw unwritable(wanted, e);
        }
    }

    public Path path() {
        return path;
    }

    /**
     * Writes a result under the first free name of {@code id}, {@code id-2} and so on, and returns that name. A hidden file
     * holds the name meanwhile, so that no result file is ever empty.
     */
    String claimRunId(String id, Function<String, RunResult> named) {
        try {
            return runId(claim(path, id, ".json", file -> {
                Path hold = Files.createFile(file.resolveSibling("." + file.getFileName() + ".claim"));
                try {
                    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                        throw new FileAlreadyExistsException(file.toString());
                    }
                    return ResultFiles.write(path, named.apply(runId(file)));
                } finally {
                    Files.delete(hold);
                }
            }));
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    private static String runId(Path file) {
        return FilenameUtils.removeExtension(String.valueOf(file.getFileName()));
    }

    /** Reserves a new, empty file. */
    Path claimFile(String name, String extension) {
        try {
            return claim(path, name, extension, Files::createFile);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /** Reserves a new, empty subfolder. */
    Path claimFolder(String name) {
        try {
            return claim(path, name, "", Files::createDirectory);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /** Gives an earlier run's reports numbered names, so that the usual names are always the latest run's. */
    public void setAside(List<String> reports) {
        try {
            for (String report : reports) {
                Path earlier = path.resolve(report);
                if (Files.exists(earlier)) {
                    int dot = report.lastIndexOf('.');
                    claim(
                            path,
                            report.substring(0, dot) + "-earlier",
                            report.substring(dot),
                            free -> Files.move(earlier, free));
                }
            }
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /** Creates something under a name, and fails if the name is taken. */
    private interface Creator {
        Path create(Path path) throws IOException;
    }

    private static Path claim(Path folder, String name, String extension, Creator creator) throws IOException {
        for (int number = 1; ; number++) {
            try {
                return creator.create(folder.resolve(name + (number == 1 ? "" : "-" + number) + extension));
            } catch (FileAlreadyExistsException taken) {
                // On to the next number.
            }
        }
    }

    private static SetupException unwritable(Path folder, IOException e) {
        String reason = e instanceof AccessDeniedException
                ? "permission denied"
                : e instanceof FileAlreadyExistsException
                        ? "a file is in the way"
                        : e instanceof FileSystemException system && system.getReason() != null
                                ? system.getReason()
                                : e.getMessage();
        return new SetupException(
                "The output folder " + folder + " cannot be written: " + reason + ". Choose another with out.", e);
    }
}
