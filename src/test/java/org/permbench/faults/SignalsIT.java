package org.permbench.faults;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.server.ForeignPooler;
import org.permbench.server.Observations;

class SignalsIT extends OnOwnMachine {
    /** Ctrl-C goes to the whole process group, and SIGTERM to the first process alone. Every pair of values occurs. */
    @ParameterizedTest
    @CsvSource({
        "COMMAND, INT, seeding, transaction",
        "COMMAND, TERM, loading, none",
        "MAVEN, INT, loading, none",
        "MAVEN, TERM, seeding, none"
    })
    void aSignalSavesTheFinishedStepsAndLeavesNothing(StartMethod launcher, String signal, String stage, String pooler)
            throws Exception {
        if (!pooler.equals("none")) {
            ForeignPooler.assumeInstalled();
        }
        RunProcess run = machine.start(
                        launcher,
                        List.of(),
                        "pooler=" + pooler,
                        "var.seed_seconds=" + (stage.equals("seeding") ? 600 : 0))
                .reaches(stage);
        Observations.signal(signal, signal.equals("INT") ? -run.pid() : run.pid());
        assertSurvived(run, "interrupted");
    }
}
