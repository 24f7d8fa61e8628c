package org.permbench.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.permbench.endpoint.Endpoint;
import org.permbench.jdbc.Queries;

/** Asks real servers, and waits for them. */
public final class Observations {
    private Observations() {}

    /** The first cell of the last result, or an empty string. */
    public static String ask(Endpoint endpoint, String sql) throws SQLException {
        try (Connection connection = endpoint.connect(Map.of())) {
            List<String> cells = new Queries(connection).run(sql);
            return cells.isEmpty() ? "" : cells.get(0);
        }
    }

    /** Fails if the condition does not come true within a generous time. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120);
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Gave up waiting for " + what);
            }
            Thread.sleep(25);
        }
    }

    public static void signal(String name, long pid) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -s " + name + " -- " + pid).start().waitFor();
    }

    /** Unlike {@link ProcessHandle#isAlive}, false for a process that has ended and awaits its parent. */
    public static boolean running(long pid) throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "stat=", "-p", Long.toString(pid)).start();
        String state = new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        return !state.isEmpty() && !state.startsWith("Z");
    }

    public static long postmaster(Endpoint superuser) throws SQLException {
        return Long.parseLong(ask(superuser, "select split_part(pg_read_file('postmaster.pid'), e'\\n', 1)"));
    }
}
