package org.permbench.result;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.permbench.input.SetupException;

/** Replaces a file all at once: a reader sees the old content or the new, also when the disk fills up. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes text as UTF-8, and makes the file's folder if need be. */
    public static void write(Path file, String text) {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
                while (bytes.hasRemaining()) {
                    out.write(bytes);
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException leftover) {
                e.addSuppressed(leftover);
            }
            String kept = Files.isRegularFile(file) ? " Its last good version is kept." : "";
            throw new SetupException(
                    "cannot write " + file + ": " + reason(e) + "." + kept
                            + " Make room there, or choose another folder with the setting out.",
                    e);
        }
    }

    /** The cause of a failure without the file's name, which several exceptions give as their whole message. */
    static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is not a folder";
        }
        return String.valueOf(e instanceof FileSystemException system ? system.getReason() : e.getMessage());
    }
}
