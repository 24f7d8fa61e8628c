package org.permbench.cleanup;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Removes what dead runs left, going by their {@link RunFolder}s alone. */
public final class Leftovers {
    /** The byte of a dead run's lock file that keeps two sweeps apart. */
    private static final int SWEEPING = 1;

    interface Visitor {
        void visit(Path deadRun) throws IOException;
    }

    private Leftovers() {}

    public static synchronized List<String> run() {
        List<String> lines = new ArrayList<>();
        try {
            eachDeadRun(run -> clear(run).forEach(what -> lines.add("An earlier run left " + what + ".")));
            for (Path live : liveRuns()) {
                String process = live.getFileName().toString().replaceFirst("run-(\\d+)-.*", "$1");
                lines.add("Warning: another permbench run is live on this machine (process " + process
                        + "). Both will be disturbed.");
            }
        } catch (IOException e) {
            lines.add("Warning: could not remove what an earlier run left in " + RunFolder.root() + ": " + e);
        }
        return lines;
    }

    static synchronized void eachDeadRun(Visitor visitor) throws IOException {
        for (Path run : otherRuns(RunFolder.root())) {
            try (FileChannel lock =
                    FileChannel.open(RunFolder.lockOf(run), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                if (lock.tryLock(RunFolder.LIVE, 1, true) != null && lock.tryLock(SWEEPING, 1, false) != null) {
                    visitor.visit(run);
                }
            } catch (NoSuchFileException justRemoved) {
                // Its own run, or another sweep, got there first.

            }
        }
    }

    /** Removes all that a run's folder holds or names, as far as it can be reached, and says what that was. */
    public static List<String> clear(Path run) throws IOException {
        List<String> found = new ArrayList<>();
        for (Path entry : RunFolder.entries(run)) {
            String name = entry.getFileName().toString();
            if (name.startsWith(CreatedObjects.PREFIX)) {
                found.add(new CreatedObjects(entry).describe() + ", which the next run on that server drops");
            } else if (name.startsWith(CreatedContainer.PREFIX)) {
                found.add(
                        new CreatedContainer(entry).remove()
                                ? "a container, now removed"
                                : "the container " + name + ", which a run removes once Docker can be reached");
            } else if (name.startsWith(PoolerFolder.PREFIX)) {
                new PoolerFolder(entry).remove();
                found.add("a PgBouncer, now stopped and removed");
            } else {
                if (name.startsWith(ServerProcesses.PREFIX)) {
                    new ServerProcesses(entry).stop();
                    found.add("a server, now stopped and removed");
                }
                PathUtils.delete(entry);
            }
        }
        removeIfEmpty(run);
        return found;
    }

    static void removeIfEmpty(Path run) throws IOException {
        if (RunFolder.entries(run).isEmpty()) {
            Files.deleteIfExists(run);
            Files.deleteIfExists(RunFolder.lockOf(run));
        }
    }

    /** Of every user. */
    private static List<Path> liveRuns() throws IOException {
        List<Path> live = new ArrayList<>();
        try (DirectoryStream<Path> roots =
                Files.newDirectoryStream(RunFolder.root().getParent(), RunFolder.PREFIX + "*")) {
            for (Path root : roots) {
                if (Files.isDirectory(root) && Files.isReadable(root)) {
                    for (Path run : otherRuns(root)) {
                        if (isLive(run)) {
                            live.add(run);
                        }
                    }
                }
            }
        }
        return live;
    }

    private static boolean isLive(Path run) throws IOException {
        try (FileChannel lock = FileChannel.open(RunFolder.lockOf(run), StandardOpenOption.READ)) {
            return lock.tryLock(RunFolder.LIVE, 1, true) == null;
        } catch (NoSuchFileException | AccessDeniedException unknown) {
            return false;
        }
    }

    /** Never our own: closing any channel on a file releases all of a process's locks on it. */
    private static List<Path> otherRuns(Path root) throws IOException {
        Path own = RunFolder.get().getFileName();
        return RunFolder.entries(root).stream()
                .filter(Files::isRegularFile)
                .map(file -> file.getFileName().toString())
                .filter(name -> name.startsWith("run-") && name.endsWith(RunFolder.LOCK))
                .map(name -> root.resolve(name.substring(0, name.length() - RunFolder.LOCK.length())))
                .filter(run -> !run.endsWith(own))
                .toList();
    }
}
