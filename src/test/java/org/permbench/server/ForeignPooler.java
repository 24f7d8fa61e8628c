package org.permbench.server;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.permbench.cleanup.FileModes;
import org.permbench.endpoint.Endpoint;

/** A real PgBouncer in transaction mode, with one backend for each database, before a server of the test's. */
public final class ForeignPooler implements AutoCloseable {
    private final Process process;
    private final int port;

    /** Every login becomes {@code role} on the server. Skips the test if there is no PgBouncer. */
    public ForeignPooler(Endpoint server, String role, String password) throws Exception {
        assumeInstalled();
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path folder = FileModes.permit(Servers.temporaryFolder(), "rwxr-xr-x");
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
            [databases]
            * = host=127.0.0.1 port=%s user=%s password=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            default_pool_size = 1
            query_wait_timeout = 20
            %s
            """.formatted(
                        server.libpqEnvironment().get("PGPORT"),
                        role,
                        password,
                        port,
                        Account.isRoot() ? "user = nobody" : ""));
        process = new ProcessBuilder("pgbouncer", settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        Observations.await(
                "PgBouncer",
                () -> !process.isAlive()
                        || Files.readString(folder.resolve("log")).contains("process up"));
    }

    public String url(String user, String database) {
        return "postgres://" + user + "@127.0.0.1:" + port + "/" + database;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void assumeInstalled() throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v pgbouncer").start().waitFor() == 0,
                "needs pgbouncer on PATH");
    }
}
