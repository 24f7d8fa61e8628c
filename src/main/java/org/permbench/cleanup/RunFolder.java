package org.permbench.cleanup;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;

/**
 * This JVM's temporary folder, {@code permbench-USER/run-PID-TOKEN}, which holds or names all that it must remove.
 * The JVM locks the file {@code run-PID-TOKEN.lock} beside it. The system releases that lock however the JVM ends, so
 * it tells a live run from a dead one, also where process ids are reused or belong to another container.
 */
public final class RunFolder {
    static final String PREFIX = "permbench-";
    static final String LOCK = ".lock";

    /** The byte of the lock file that a live run holds. */
    static final int LIVE = 0;

    private static @Nullable Path folder;
    private static @Nullable FileChannel lock;

    private RunFolder() {}

    /** The folder of this user's runs, which exists only while there are any. */
    public static Path root() {
        String user = System.getProperty("user.name").replaceAll("[^\\w.-]", "_");
        return Path.of(System.getProperty("java.io.tmpdir"), PREFIX + user).toAbsolutePath();
    }

    public static synchronized Path get() {
        try {
            // Registering is refused once the JVM is exiting.
            if (folder == null) {
                Cleanup.register(Cleanup.Stage.TEMPORARY_FILES, RunFolder::release);
            }
            while (folder == null) {
                folder = claim();
            }
            return folder;
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot use the temporary folder " + root() + " (" + e + "). Name another with -Djava.io.tmpdir.",
                    e);
        }
    }

    static Path lockOf(Path run) {
        return run.resolveSibling(run.getFileName() + LOCK);
    }

    /** Removes the folder, but for the notes of what is left on other servers, which a later run acts on. */
    private static synchronized void release() {
        if (folder == null || lock == null) {
            return;
        }
        try {
            Leftovers.clear(folder);
            lock.close();
            Files.deleteIfExists(root());
        } catch (DirectoryNotEmptyException otherRunsRemain) {
            // The last run to end removes the root.

        } catch (IOException e) {
            System.err.println("Could not remove " + folder + ": " + e);
        }
    }

    /** Null if another run removed the root or the lock file just as they were made. */
    private static @Nullable Path claim() throws IOException {
        Path run = root().resolve("run-" + ProcessHandle.current().pid() + "-" + Token.unique());
        Files.createDirectories(root().getParent());
        try {
            makeRoot();
            lock = FileChannel.open(lockOf(run), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            lock.lock(LIVE, 1, false);
            if (!Files.getOwner(root(), LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(lockOf(run)))) {
                Files.delete(lockOf(run));
                throw new IOException("it belongs to another user");
            }
            // Others may look in: root's servers run as another user, and other users' runs warn of ours.
            FileModes.permit(root(), "rwxr-xr-x");
            return FileModes.permit(Files.createDirectory(run), "rwx--x--x");
        } catch (NoSuchFileException raced) {
            return null;
        }
    }

    private static void makeRoot() throws IOException {
        try {
            Files.createDirectory(root());
        } catch (FileAlreadyExistsException e) {
            if (Files.isSymbolicLink(root())) {
                throw new IOException("it is a symbolic link", e);
            }
        }
    }

    /** A folder's entries in name order; none if another run has just removed it. */
    public static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException gone) {
            return List.of();
        }
    }
}
