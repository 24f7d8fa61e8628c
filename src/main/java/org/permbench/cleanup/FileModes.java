package org.permbench.cleanup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Sets who may use a file. */
public final class FileModes {
    private FileModes() {}

    /** Sets permissions such as {@code rwx------}, whatever the umask, where the file system has them. */
    public static Path permit(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
        return path;
    }
}
