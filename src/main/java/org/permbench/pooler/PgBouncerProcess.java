package org.permbench.pooler;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.cleanup.FileModes;
import org.permbench.cleanup.PoolerFolder;
import org.permbench.input.SetupException;
import org.permbench.server.Account;
import org.permbench.server.FinishedProcess;
import org.permbench.server.ServerLog;

/** PgBouncer as a program on this machine. As a daemon it is out of reach of Ctrl-C, so the run can save its results first. */
final class PgBouncerProcess implements PgBouncerHost {
    /** Kills a process when its own input ends, which the system sees to however permbench ends. */
    private static final String GUARD = "trap '' INT TERM HUP; read -r line; kill -KILL \"$(cat \"$0\")\"";

    private final String program;
    private final PoolerFolder home = PoolerFolder.unique();
    private final Path folder = home.path();
    private final Path pidFile = home.pidFile();
    private @Nullable Process guard;

    PgBouncerProcess(String program) {
        this.program = program;
    }

    static PgBouncerVersion version(String program) {
        String output;
        try {
            output = FinishedProcess.run(List.of(locate(program).toString(), "--version"))
                    .output();
        } catch (IOException e) {
            throw new SetupException("pgbouncer: cannot run " + program + ": " + e.getMessage(), e);
        }
        return PgBouncerVersion.in(output)
                .orElseThrow(() -> new SetupException(
                        "pgbouncer: " + program + " is no PgBouncer that runs here. Asked for its version, it says: "
                                + output.lines().findFirst().orElse("nothing")));
    }

    /** Debian keeps it in a folder that only root has on PATH. */
    private static Path locate(String program) {
        return Stream.of((System.getenv().getOrDefault("PATH", "") + ":/usr/sbin").split(":", -1))
                .map(folder -> Path.of(folder).resolve(program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(
                        () -> new SetupException(
                                "pooler needs PgBouncer, and "
                                        + (program.contains("/") ? program + " is no program" : "there is none on PATH")
                                        + ". Install it (apt install pgbouncer, or brew install pgbouncer), name it with pgbouncer=PATH, or run it in Docker with pgbouncer-image=IMAGE."));
    }

    @Override
    public String folder() {
        return folder.toString();
    }

    @Override
    public List<String> ownSettings() {
        return List.of("pidfile = " + pidFile, "logfile = " + folder.resolve("log"));
    }

    @Override
    public void start(Map<String, String> files) throws IOException {
        Path path = locate(program);
        Account account = Account.toRun(path);
        account.own(FileModes.permit(Files.createDirectory(folder), "rwx------"));
        for (Map.Entry<String, String> file : files.entrySet()) {
            account.own(Files.writeString(folder.resolve(file.getKey()), file.getValue()));
        }
        guard = new ProcessBuilder("sh", "-c", GUARD, pidFile.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        FinishedProcess start = account.run(List.of(
                path.toString(),
                "--daemon",
                folder.resolve(PgBouncerFiles.SETTINGS).toString()));
        if (!start.succeeded()) {
            throw new SetupException("PgBouncer did not start. It says:\n" + ServerLog.excerpt(start.output()));
        }
    }

    /** The daemon writes its process id a moment after it has started. */
    @Override
    public boolean isRunning() {
        return read(pidFile).isEmpty()
                ? !log().contains(" FATAL ")
                : home.process().isPresent();
    }

    @Override
    public String log() {
        return read(folder.resolve("log"));
    }

    @Override
    public void remove() throws IOException {
        home.remove();
        if (guard != null) {
            guard.destroyForcibly().onExit().join();
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException notWritten) {
            return "";
        }
    }
}
