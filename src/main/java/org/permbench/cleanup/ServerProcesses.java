package org.permbench.cleanup;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The processes of the server in one folder. A process id alone proves nothing, as it may have been reused: each must
 * also show the folder's unique name, the postmaster in its arguments and the others in their titles.
 */
public final class ServerProcesses {
    /** How the name of a server's folder starts. */
    public static final String PREFIX = "server-";

    private static final Path PROC = Path.of("/proc");

    private final Path pidFile;
    private final String name;

    public ServerProcesses(Path folder) {
        pidFile = folder.resolve("data/postmaster.pid");
        name = folder.getFileName().toString();
    }

    public Optional<ProcessHandle> postmaster() {
        try {
            String pid =
                    Files.readAllLines(pidFile, StandardCharsets.ISO_8859_1).get(0);
            return ProcessHandle.of(Long.parseLong(pid))
                    .filter(process -> commandLine(process).contains(name));
        } catch (IOException | IndexOutOfBoundsException | NumberFormatException notRunning) {
            return Optional.empty();
        }
    }

    /** Asks first, since only a postmaster that exits by itself frees its shared memory, and then kills. */
    public void stop() throws IOException {
        Optional<ProcessHandle> running = postmaster();
        if (running.isPresent()) {
            ProcessHandle postmaster = running.get();
            BooleanSupplier gone = () -> !commandLine(postmaster).contains(name);
            new ProcessBuilder("sh", "-c", "kill -QUIT $0; kill -CONT $0", Long.toString(postmaster.pid()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
            if (!await(gone, 1)) {
                postmaster.children().forEach(ProcessHandle::destroyForcibly);
                if (!await(gone, 3)) {
                    postmaster.destroyForcibly();
                }
            }
        }
        // A busy backend outlives a postmaster that was killed.
        await(() -> backends().map(ProcessHandle::destroyForcibly).toList().isEmpty(), 3);
    }

    private Stream<ProcessHandle> backends() {
        return ProcessHandle.allProcesses()
                .filter(process -> commandLine(process).startsWith("postgres: " + name + ": "));
    }

    /** Empty once the process has ended. On Linux, Java's own account leaves out a title. */
    static String commandLine(ProcessHandle process) {
        if (!Files.isDirectory(PROC)) {
            return process.info().commandLine().orElse("");
        }
        try {
            return Files.readString(PROC.resolve(process.pid() + "/cmdline"), StandardCharsets.ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    private static boolean await(BooleanSupplier condition, int seconds) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return true;
    }
}
