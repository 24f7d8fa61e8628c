package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.permbench.result.ResultFiles;
import org.permbench.server.ForeignServer;

class OutputFaultsIT extends OnOwnMachine {
    @Test
    void aFolderThatCannotBeWrittenIsFoundBeforeTheRun() throws Exception {
        Path out = Files.createFile(machine.folder.resolve("a-file")).resolve("out");
        // A server would refuse this setting, so its absence from the output shows that none was started.
        RunProcess run = machine.start("out=" + out, "set.work_mem=lots");
        run.assertFailsSaying(out.toString());
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).doesNotContain("invalid value");
        machine.assertNothingLeft();
    }

    @Test
    void aFolderThatFillsUpKeepsTheLastGoodResult() throws Exception {
        Path out = machine.folder.resolve("small");
        List<String> wrapper = onSmallDisk(out, "8m");
        try (ForeignServer server = new ForeignServer()) {
            String inventory = server.inventory();
            RunProcess run = machine.start(
                            StartMethod.COMMAND,
                            wrapper,
                            "out=" + out,
                            "url=" + server.url(),
                            "injectors=2",
                            "injectors-on=local")
                    .reaches("loading", server.superuser());
            run.fillSmallDisk();
            run.sql("update gate set seconds = 0");
            run.assertFailsSaying("No space left");
            assertThat(server.inventory()).isEqualTo(inventory);
        }
        RunProcess.assertIncomplete(out.resolveSibling("small.copy"));
        machine.assertNothingLeft();
    }

    /** There is room for the result file alone. Gatling's report and ours are written after its verdict. */
    @Test
    void reportsThatDoNotFitFailAMavenRun() throws Exception {
        Path out = machine.folder.resolve("small");
        RunProcess run = machine.start(StartMethod.MAVEN, onSmallDisk(out, "200k"), "out=" + out, "only=finished");
        run.assertFailsSaying("No space left");
        assertThat(run.output()).contains("Gatling's report could not be moved", "cannot write");
        assertThat(ResultFiles.read(out.resolveSibling("small.copy"))
                        .get(0)
                        .state()
                        .complete())
                .isTrue();
        machine.assertNothingLeft();
    }
}
