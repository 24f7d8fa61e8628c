package org.permbench.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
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
}
