package org.permbench.monitor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Linux's CPU accounts, in clock ticks since boot.
 *
 * @param busy time in processes. Interrupts are left out, as they mostly carry the load's own traffic
 * @param server time in PostgreSQL's processes, those that have ended included
 * @param seesAll false inside a container, whose accounts are the whole host's, and whose list of processes is only its own
 */
record HostTicks(int processors, long total, long busy, long steal, long generator, long server, boolean seesAll) {
    /** The server's processes, and the proxies through which a container's port is reached. */
    private static final Set<String> SERVER =
            Set.of("postgres", "postmaster", "pgbouncer", "docker-proxy", "rootlesskit", "rootlessport");

    private static final int ATTEMPTS = 3;

    private record Task(String name, long ownTicks, long endedChildrenTicks) {}

    /** Null where there is no such file system. */
    static @Nullable HostTicks read(Path proc) {
        try {
            List<Path> servers = serverProcesses(proc);
            List<String> lines = Files.readAllLines(proc.resolve("stat"));
            // user, nice, system, idle, iowait, irq, softirq, steal
            long[] ticks = Arrays.stream(lines.get(0).split(" +", -1), 1, 9)
                    .mapToLong(Long::parseLong)
                    .toArray();
            Task self = task(proc.resolve("self"));
            if (self == null) {
                return null;
            }
            return new HostTicks(
                    (int) lines.stream()
                            .filter(line -> line.matches("cpu\\d.*"))
                            .count(),
                    Arrays.stream(ticks).sum(),
                    ticks[0] + ticks[1] + ticks[2],
                    ticks[7],
                    self.ownTicks(),
                    serverTicks(servers),
                    seesKernelThreads(proc));
        } catch (IOException | RuntimeException e) {
            return null;
        }
    }

    /** Null if no tick has passed. Other load is unknown when the server may run here, hidden: in a sibling container, say. */
    Consumption.@Nullable Host since(HostTicks start, boolean serverOnThisHost) {
        double elapsed = (double) (total - start.total);
        if (elapsed <= 0) {
            return null;
        }
        long other = busy - start.busy - (generator - start.generator) - (server - start.server);
        boolean unknown = server < start.server || (server == 0 && (serverOnThisHost || !seesAll));
        return new Consumption.Host(
                processors,
                (double) (steal - start.steal) / elapsed,
                unknown ? null : (double) Math.max(0, other) / elapsed * processors);
    }

    private static boolean seesKernelThreads(Path proc) {
        Task second = task(proc.resolve("2"));
        return second != null && second.name().equals("kthreadd");
    }

    private static List<Path> serverProcesses(Path proc) throws IOException {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> processes = Files.newDirectoryStream(proc, "[0-9]*")) {
            for (Path process : processes) {
                Task task = task(process);
                if (task != null && SERVER.contains(task.name())) {
                    found.add(process);
                }
            }
        }
        return found;
    }

    /** A backend that ends meanwhile hands its time to the postmaster, which may have been read: so read again. */
    private static long serverTicks(List<Path> processes) {
        List<Path> alive = new ArrayList<>(processes);
        long sum = 0;
        boolean settled = false;
        for (int attempt = 0; attempt < ATTEMPTS && !settled; attempt++) {
            sum = 0;
            settled = true;
            for (Path process : List.copyOf(alive)) {
                Task task = task(process);
                if (task == null) {
                    alive.remove(process);
                    settled = false;
                } else {
                    sum += task.ownTicks() + task.endedChildrenTicks();
                }
            }
        }
        return sum;
    }

    /** Null if the process has ended. */
    private static @Nullable Task task(Path process) {
        try {
            String stat = Files.readString(process.resolve("stat"), StandardCharsets.ISO_8859_1);
            int nameEnd = stat.lastIndexOf(')');
            // After the name: utime, stime, cutime and cstime are the 12th to the 15th field.
            String[] fields = stat.substring(nameEnd + 2).split(" ", 16);
            return new Task(
                    stat.substring(stat.indexOf('(') + 1, nameEnd),
                    Long.parseLong(fields[11]) + Long.parseLong(fields[12]),
                    Long.parseLong(fields[13]) + Long.parseLong(fields[14]));
        } catch (IOException | IndexOutOfBoundsException e) {
            return null;
        }
    }
}
