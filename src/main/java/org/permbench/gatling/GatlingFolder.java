package org.permbench.gatling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.permbench.input.SetupException;

/** Finds the report that Gatling wrote for this run, in a place that cannot be chosen once it has started. */
final class GatlingFolder {
    private final Path results;
    private final String prefix;
    private final List<Path> earlier;

    GatlingFolder(Path results, Class<?> simulation) {
        this.results = results;
        this.prefix = simulation.getSimpleName().toLowerCase(Locale.ROOT) + "-";
        this.earlier = list();
    }

    /** Moves the report, if there is one, and returns its {@code index.html}. */
    Optional<Path> moveTo(Supplier<Path> emptyFolder) {
        Optional<Path> ours = list().stream()
                .filter(folder -> !earlier.contains(folder) && Files.exists(folder.resolve("index.html")))
                .findFirst();
        if (ours.isEmpty()) {
            return Optional.empty();
        }
        try (Stream<Path> tree = Files.walk(ours.get())) {
            Path target = emptyFolder.get();
            List<Path> paths = tree.toList();
            for (Path path : paths) {
                Path moved = target.resolve(ours.get().relativize(path).toString());
                if (Files.isDirectory(path)) {
                    Files.createDirectories(moved);
                } else {
                    Files.move(path, moved);
                }
            }
            for (int i = paths.size() - 1; i >= 0; i--) {
                Files.deleteIfExists(paths.get(i));
            }
            return Optional.of(target.resolve("index.html"));
        } catch (IOException | SetupException e) {
            System.out.println("Gatling's report could not be moved from " + ours.get() + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private List<Path> list() {
        try (Stream<Path> folders = Files.list(results)) {
            return folders.filter(folder -> String.valueOf(folder.getFileName()).startsWith(prefix))
                    .sorted()
                    .toList();
        } catch (IOException noneYet) {
            return List.of();
        }
    }
}
