package org.permbench.server;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.permbench.cleanup.FileModes;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.ServerProcesses;
import org.permbench.cleanup.Token;
import org.permbench.input.SetupException;

/**
 * A server on this machine, embedded or local. {@code pg_ctl} puts it in a session of its own, so Ctrl-C reaches
 * permbench alone, which saves its results first.
 */
final class Postmaster implements ManagedServer {

    private static final String LOOPBACK = "127.0.0.1";
    private static final int PORT_ATTEMPTS = 5;
    private static final int LOG_TAIL_BYTES = 256 * 1024;

    private final Path bindir;
    private final Path folder;
    private final Path data;
    private final Path log;
    private final ServerProcesses processes;
    private int port;

    /** A running server's folder cannot move, so one to keep is outside the run's folder from the start. */
    Postmaster(Path bindir, boolean toKeep) {
        this.bindir = bindir;
        Path run = RunFolder.get();
        folder = (toKeep ? RunFolder.root() : run).resolve(ServerProcesses.PREFIX + Token.unique());
        data = folder.resolve("data");
        log = folder.resolve("log");
        processes = new ServerProcesses(folder);
    }

    @Override
    public Started start(Map<String, String> settings) throws IOException {
        Build build = Build.of(bindir);
        build.account().own(FileModes.permit(Files.createDirectory(folder), "rwx------"));
        build.copyTemplate(data);
        for (int attempt = 1; ; attempt++) {
            port = Servers.freePort();
            configure(settings);
            Files.deleteIfExists(log);
            FinishedProcess start = startProcess(build);
            if (start.succeeded()) {
                String entry = LOOPBACK + ":" + port + ":*:*:" + build.password() + "\n";
                FileModes.permit(Files.writeString(folder.resolve("pgpass"), entry), "rw-------");
                return new Started(LOOPBACK, port, build.password(), 0, 0);
            }
            String said = logTail();
            if (attempt == PORT_ATTEMPTS || !said.contains("could not bind")) {
                throw new SetupException("The server did not start. Its log ends:\n"
                        + ServerLog.excerpt(said.isBlank() ? start.output() : said));
            }
        }
    }

    @Override
    public Optional<String> causeOfDeath() {
        boolean running = processes.postmaster().isPresent();
        return ServerLog.causeOfDeath(logTail(), running);
    }

    @Override
    public void remove() throws IOException {
        processes.stop();
        if (Files.deleteIfExists(data.resolve("postmaster.pid"))) {
            // A killed server's shared memory is freed by the next start. Without WAL, that goes no further.
            FileUtils.deleteDirectory(data.resolve("pg_wal").toFile());
            startProcess(Build.of(bindir));
            processes.stop();
        }
        FileUtils.deleteDirectory(folder.toFile());
    }

    @Override
    public String keptAt(String database) {
        String stop = processes
                .postmaster()
                .map(process -> "kill -QUIT " + process.pid() + "; sleep 1; ")
                .orElse("");
        return "PGPASSFILE=" + quote(folder.resolve("pgpass")) + " psql -h " + LOOPBACK + " -p " + port + " -U "
                + ManagedDatabase.OWNER + " " + database + " (to remove it: " + stop + "rm -rf " + quote(folder) + ")";
    }

    private FinishedProcess startProcess(Build build) throws IOException {
        return build.run("pg_ctl", "start", "--wait", "--pgdata=" + data, "--log=" + log);
    }

    private void configure(Map<String, String> settings) throws IOException {
        Map<String, String> all = new TreeMap<>(settings);
        all.put("listen_addresses", LOOPBACK);
        all.put("port", Integer.toString(port));
        all.putIfAbsent("unix_socket_directories", "");
        all.put("cluster_name", folder.getFileName().toString());
        Files.writeString(
                data.resolve("postgresql.auto.conf"),
                all.entrySet().stream()
                        .map(setting -> setting.getKey() + " = '"
                                + setting.getValue()
                                        .replace("\\", "\\\\")
                                        .replace("'", "''")
                                        .replace("\n", "\\n") + "'\n")
                        .collect(Collectors.joining()));
    }

    private String logTail() {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            long length = file.length();
            byte[] tail = new byte[(int) Math.min(length, LOG_TAIL_BYTES)];
            file.seek(length - tail.length);
            file.readFully(tail);
            return new String(tail, StandardCharsets.UTF_8);
        } catch (IOException noLog) {
            return "";
        }
    }

    private static String quote(Path path) {
        return "'" + path.toString().replace("'", "'\\''") + "'";
    }
}
