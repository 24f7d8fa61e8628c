package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.Status;
import org.permbench.server.ForeignPooler;
import org.permbench.server.ForeignServer;
import org.permbench.server.Observations;

/** Faults in runs whose load takes another path: in slices through poolers, or from injectors. */
class LoadPathFaultsIT extends OnOwnMachine {
    @Test
    void aSignalInSlicesKeepsEachVariantsFinishedStep() throws Exception {
        RunProcess run = slices("transactions=1000").reaches("loading");
        Observations.signal("TERM", run.pid());
        assertKept(run, 143, "interrupted", run.out, false, false);
    }

    @Test
    void aServerKilledInSlicesStopsOnlyItsOwnVariant() throws Exception {
        RunProcess run = slices("transactions=20").reaches("loading");
        Observations.signal("KILL", run.serverProcesses().get(0));
        assertKept(run, 1, ". The server was killed", run.out, false, true);
    }

    @Test
    void aFolderLostInSlicesStopsEveryVariant() throws Exception {
        RunProcess run = slices("transactions=10").reaches("loading");
        Path moved = block(run.out);
        assertKept(run, 2, run.out + " is not a folder", moved, false, false);
    }

    @Test
    void aServerThatStopsUnderInjectorsEndsThem() throws Exception {
        try (ForeignServer server = new ForeignServer()) {
            RunProcess run = machine.start("url=" + server.url(), "injectors=2", "injectors-on=local")
                    .reaches("loading", server.superuser());
            Observations.signal("QUIT", Observations.postmaster(server.superuser()));
            run.assertFailsSaying("nap.sql:1");
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.output()).contains("The next run on that server tries again");
            RunProcess.assertIncomplete(run.out);
        }
    }

    private RunProcess slices(String transactions) throws Exception {
        ForeignPooler.assumeInstalled();
        return machine.start("protocol=simple,extended", "compare=slices", "pooler=transaction", transactions);
    }

    /** Puts a file in the folder's place, which stops root too. Returns where the folder is now. */
    private static Path block(Path folder) throws IOException {
        Path moved = Files.move(folder, folder.resolveSibling("moved"));
        Files.createFile(folder);
        return moved;
    }

    /** {@code complete} has a value for each variant, in any order. */
    private void assertKept(RunProcess run, int exitCode, String cause, Path folder, Boolean... complete)
            throws Exception {
        run.assertFailsSaying(cause);
        assertThat(run.exitCode()).as(run.output()).isEqualTo(exitCode);
        List<RunResult> results = ResultFiles.read(folder);
        assertThat(results).extracting(result -> result.state().complete()).containsExactlyInAnyOrder(complete);
        assertThat(results)
                .extracting(result -> result.workloads().get(0).verdict().status())
                .containsOnly(Status.UNBUDGETED);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .noneMatch(file -> file.getFileName().toString().startsWith(".")
                            || file.toFile().length() == 0);
        }
        machine.assertNothingLeft();
    }
}
