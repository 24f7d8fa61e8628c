package org.permbench.result;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.SetupException;

/** Writes and reads result files. */
public final class ResultFiles {
    private ResultFiles() {}

    /** Writes or replaces {@code <run_id>.json} in a folder, atomically, and returns its path. */
    public static Path write(Path dir, RunResult result) {
        Path file = dir.resolve(result.heading().runId() + ".json");
        AtomicFile.write(file, ResultJson.format(result));
        return file;
    }

    /** Reads one result file, or those of a folder. */
    public static List<RunResult> read(Path path) {
        return read(List.of(path));
    }

    /**
     * Reads files and folders, in format 1 or the published one, in the order given. A folder stands for its {@code
     * .json} files: the oldest invocation first, and its variants in their order.
     */
    public static List<RunResult> read(List<Path> paths) {
        return paths.stream()
                .flatMap(path -> Files.isDirectory(path) ? readFolder(path).stream() : Stream.of(readFile(path)))
                .toList();
    }

    /** A warning for each empty file that reading these folders leaves out. Release 0.1.0 left one when it was killed at its start. */
    public static List<String> warnings(List<Path> paths) {
        return paths.stream()
                .flatMap(path -> Stream.ofNullable(path.toFile().listFiles()))
                .flatMap(Stream::of)
                .map(File::toPath)
                .filter(file -> isJson(file) && isEmpty(file))
                .sorted()
                .map(file -> "Warning: " + file + " is empty, and is left out.")
                .toList();
    }

    private static boolean isEmpty(Path file) {
        return file.toFile().length() == 0;
    }

    private static List<RunResult> readFolder(Path folder) {
        List<RunResult> results;
        try (Stream<Path> files = Files.list(folder)) {
            results = files.filter(file -> isJson(file) && !isEmpty(file))
                    .sorted()
                    .map(ResultFiles::readFile)
                    .toList();
        } catch (IOException e) {
            throw new SetupException("cannot read " + folder + ": " + AtomicFile.reason(e), e);
        }
        if (results.isEmpty()) {
            throw new SetupException(folder + " holds no result file (*.json). Name the output folder of a run.");
        }
        Map<String, String> starts = results.stream()
                .collect(Collectors.toMap(
                        result -> result.variant().invocation(),
                        result -> result.heading().date(),
                        (a, b) -> a.compareTo(b) <= 0 ? a : b));
        return results.stream()
                .sorted(Comparator.comparing((RunResult result) ->
                                starts.getOrDefault(result.variant().invocation(), ""))
                        .thenComparing(result -> result.variant().invocation())
                        .thenComparingInt(result -> result.variant().position()))
                .toList();
    }

    private static boolean isJson(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(".json") && !name.startsWith(".") && Files.isRegularFile(file);
    }

    private static RunResult readFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ResultJson.parse(in, file.toString());
        } catch (IOException e) {
            throw new SetupException("cannot read " + file + ": " + AtomicFile.reason(e), e);
        }
    }
}
