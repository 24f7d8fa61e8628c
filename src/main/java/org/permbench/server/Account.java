package org.permbench.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.permbench.cleanup.RunFolder;
import org.permbench.input.SetupException;

/** The user that PostgreSQL's programs and PgBouncer run as. They refuse root, which therefore needs one of the other ways. */
public enum Account {
    CURRENT(""),
    NOBODY("setpriv --reuid=65534 --regid=65534 --clear-groups"),
    /** For systems without util-linux. */
    NOBODY_BY_CHROOT("chroot --userspec=65534:65534 /"),
    /** Root under another id, for a build or a temporary folder that only root can reach. */
    USER_NAMESPACE("unshare --user");

    private static final int NOBODY_ID = 65534;

    private final String prefix;

    Account(String prefix) {
        this.prefix = prefix;
    }

    static boolean isRoot() throws IOException {
        return Files.getAttribute(RunFolder.get(), "unix:uid").equals(0);
    }

    /** The first account that can run this program and reach the run's folder. */
    public static Account toRun(Path program) throws IOException {
        if (!isRoot()) {
            return CURRENT;
        }
        List<String> probe = List.of(
                "sh",
                "-c",
                "cd \"$1\" && test -x \"$0\"",
                program.toString(),
                RunFolder.get().toString());
        for (Account account : List.of(NOBODY, NOBODY_BY_CHROOT, USER_NAMESPACE)) {
            if (account.can(probe)) {
                return account;
            }
        }
        throw new SetupException(
                program.getFileName() + " does not run as root, and could not be run as the user nobody. Install"
                        + " setpriv and let every user reach " + program + " and " + RunFolder.root()
                        + ", or run permbench as another user.");
    }

    public FinishedProcess run(List<String> words) throws IOException {
        Stream<String> first = prefix.isEmpty() ? Stream.empty() : Stream.of(prefix.split(" ", -1));
        return FinishedProcess.run(Stream.concat(first, words.stream()).toList());
    }

    private boolean can(List<String> words) {
        try {
            return run(words).succeeded();
        } catch (IOException notInstalled) {
            return false;
        }
    }

    /** Hands a file or folder over to this account. */
    public Path own(Path path) throws IOException {
        if (this == NOBODY || this == NOBODY_BY_CHROOT) {
            Files.setAttribute(path, "unix:uid", NOBODY_ID);
        }
        return path;
    }
}
