package org.permbench.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a machine of its own. They need Linux for process groups and mount namespaces. */
@Tag("slow")
abstract class OnOwnMachine {
    TestMachine machine;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        assumeTrue(OS.LINUX.isCurrentOs(), "needs Linux");
        machine = new TestMachine(folder);
    }

    @AfterEach
    void tearDown() throws Exception {
        if (machine != null) {
            machine.close();
        }
    }

    /** What every fault in mid-run must come to. */
    void assertSurvived(RunProcess run, String cause) throws Exception {
        run.assertFailsSaying(cause);
        RunProcess.assertIncomplete(run.out);
        machine.assertNothingLeft();
    }

    /** Makes the folder a file system that only the run sees. It is copied out before it goes. */
    static List<String> onSmallDisk(Path folder, String size) throws Exception {
        String out = Files.createDirectory(folder).toString();
        String mount = "mount -t tmpfs -o size=" + size + " none \"$0\"";
        assumeTrue(
                new ProcessBuilder("unshare", "-rm", "sh", "-c", mount, out)
                                .start()
                                .waitFor()
                        == 0,
                "needs user namespaces");
        return List.of(
                "unshare", "-rm", "sh", "-c", mount + " && \"$@\"; code=$?; cp -r \"$0\" \"$0.copy\"; exit $code", out);
    }
}
