package org.permbench.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.permbench.cleanup.RunFolder;

/** A program that has run, free of the user's PG* variables, locale and time zone. */
public record FinishedProcess(boolean succeeded, String output) {
    private static final int PATIENCE_SECONDS = 120;

    public static FinishedProcess run(List<String> words) throws IOException {
        // A file, since a server that the program starts would hold a pipe open.
        Path output = Files.createTempFile(RunFolder.get(), "output-", ".txt");
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(output.getRoot().toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.equals("LANGUAGE"));
        builder.environment().putAll(Map.of("LC_ALL", "C", "TZ", "UTC"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            boolean ended = await(process);
            String text = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
            return new FinishedProcess(ended && process.exitValue() == 0, ended ? text : text + "\nIt did not finish.");
        } finally {
            Files.deleteIfExists(output);
        }
    }

    /** An interrupt takes effect afterwards: a server that is half started could not be found and stopped. */
    private static boolean await(Process process) {
        boolean ended = process.onExit()
                .thenApply(exited -> true)
                .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        if (!ended) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return ended;
    }
}
