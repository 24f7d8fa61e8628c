package org.permbench.cleanup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The folder of a PgBouncer on this machine. Its process id may have been reused, so the process must also name the folder. */
public record PoolerFolder(Path path) {
    static final String PREFIX = "pooler-";

    /** Names a new one in the run's folder, and does not create it. */
    public static PoolerFolder unique() {
        return new PoolerFolder(RunFolder.get().resolve(PREFIX + Token.unique()));
    }

    public Path pidFile() {
        return path.resolve("pid");
    }

    public Optional<ProcessHandle> process() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(pidFile()).strip()))
                    .filter(process -> ServerProcesses.commandLine(process)
                            .contains(path.getFileName().toString()));
        } catch (IOException | NumberFormatException notRunning) {
            return Optional.empty();
        }
    }

    /** Kills the process, and deletes the folder. */
    public void remove() throws IOException {
        process().ifPresent(ProcessHandle::destroyForcibly);
        FileUtils.deleteDirectory(path.toFile());
    }
}
