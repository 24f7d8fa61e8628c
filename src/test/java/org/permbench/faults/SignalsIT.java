package org.permbench.faults;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.server.Observations;

class SignalsIT extends OnOwnMachine {
    /** Ctrl-C goes to the whole process group, and SIGTERM to the first process alone. Every pair of values occurs. */
    @ParameterizedTest
    @CsvSource({"COMMAND, INT, seeding", "COMMAND, TERM, loading", "MAVEN, INT, loading", "MAVEN, TERM, seeding"})
    void aSignalSavesTheFinishedStepsAndLeavesNothing(Launcher launcher, String signal, String stage) throws Exception {
        Run run = machine.start(launcher, List.of(), "var.seed_seconds=" + (stage.equals("seeding") ? 600 : 0))
                .reaches(stage);
        Observations.signal(signal, signal.equals("INT") ? -run.pid() : run.pid());
        assertSurvived(run, "interrupted");
    }
}
