package org.permbench.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.testing.MavenCommand;

/** Builds and runs {@code examples/library} against this build's jar and pom, as {@code mvn install} would leave them. */
@Tag("slow")
class LibraryIT {
    private static final String VERSION = System.getProperty("permbench.version");

    private final List<Path> links = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void anotherGatlingProjectUsesBothActions() throws Exception {
        Path project = folder.resolve("project");
        Path example = Path.of("examples/library");
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file : files.filter(file -> !file.startsWith(example.resolve("target")))
                    .toList()) {
                Files.copy(file, project.resolve(example.relativize(file)));
            }
        }
        List<String> command = MavenCommand.in(repository(), "gatling:test", "-Dtransactions=100", "-Dwarmup=0");
        Process maven = new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(maven.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(maven.waitFor()).as(output).isZero();
        // 50 visits of 3 transactions, and 2 clients of 100.
        assertThat(output).contains("2 of 2 budgets met. 350 transactions, none wrong or failed.");
        assertThat(project.resolve("reports")).isDirectoryRecursivelyContaining("glob:**/summary.md");
    }

    @AfterEach
    void unlink() throws IOException {
        for (Path link : links) {
            Files.delete(link);
        }
    }

    /** The user's repository through links, but for permbench itself, which is therefore never installed there. */
    private Path repository() throws IOException {
        Path own = folder.resolve("repository");
        Path artifact = Files.createDirectories(own.resolve("org/permbench/permbench/" + VERSION));
        Files.copy(Path.of("target/permbench-" + VERSION + ".jar"), artifact.resolve("permbench-" + VERSION + ".jar"));
        Files.copy(Path.of("pom.xml"), artifact.resolve("permbench-" + VERSION + ".pom"));
        for (String level : List.of("", "org")) {
            try (Stream<Path> entries = Files.list(MavenCommand.repository().resolve(level))) {
                for (Path entry : entries.toList()) {
                    Path link = own.resolve(level).resolve(entry.getFileName());
                    if (!Files.exists(link)) {
                        links.add(Files.createSymbolicLink(link, entry));
                    }
                }
            }
        }
        return own;
    }
}
