package org.permbench.injector;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;

/** The kubectl on PATH, which brings the user's context and credentials. */
record Kubectl(Optional<String> namespace) {
    private static final int PATIENCE_SECONDS = 30;

    /** Gives its output. A refusal is a {@link SetupException} in kubectl's words. */
    String run(String input, String... arguments) throws InterruptedException {
        Process process = start(false, arguments);
        try {
            CompletableFuture<String> output = text(process.getInputStream());
            CompletableFuture<String> errors = text(process.getErrorStream());
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.UTF_8));
            } catch (IOException endedEarly) {
                // Its exit code and its message say why.
            }
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new SetupException(
                        "injectors: kubectl " + arguments[0] + " gave no answer in " + PATIENCE_SECONDS + " s.");
            }
            if (process.exitValue() != 0) {
                throw new SetupException("injectors: kubectl " + arguments[0] + " failed: "
                        + errors.join()
                                .lines()
                                .filter(line -> !line.isBlank() && !line.matches("[EWI]\\d{4} .*"))
                                .collect(Collectors.joining(" ")));
            }
            return output.join();
        } finally {
            process.destroyForcibly();
        }
    }

    /** A process whose input and output are those of a pod's injector. */
    Process attach(String pod) {
        return start(true, "attach", pod, "--container=" + JobManifest.CONTAINER, "--stdin", "--quiet");
    }

    private Process start(boolean errorsToOutput, String... arguments) {
        List<String> command = new ArrayList<>(List.of("kubectl"));
        command.addAll(List.of(arguments));
        namespace.ifPresent(name -> command.add("--namespace=" + name));
        try {
            return new ProcessBuilder(command)
                    .redirectErrorStream(errorsToOutput)
                    .start();
        } catch (IOException e) {
            throw new SetupException(
                    "injectors: cannot run kubectl. Put it on PATH, or use injectors-on=local for processes on this machine.",
                    e);
        }
    }

    private static CompletableFuture<String> text(InputStream in) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (in) {
                        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
                    } catch (IOException cutShort) {
                        return "";
                    }
                },
                task -> MessageStream.daemon(task).start());
    }
}
