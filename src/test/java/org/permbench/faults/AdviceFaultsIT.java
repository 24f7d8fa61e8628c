package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.permbench.server.ForeignServer;
import org.permbench.server.Observations;

/** Each fault strikes once a candidate has been kept, and before the changes have been tried together. */
class AdviceFaultsIT extends OnOwnMachine {
    private static final String INDEX = "create index on public.docs (author);";

    private static ForeignServer server;

    @BeforeAll
    static void start() throws Exception {
        server = new ForeignServer();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aSignalKeepsTheFinishedCandidatesAndLeavesNoCopy() throws Exception {
        String inventory = server.inventory();
        RunProcess run = machine.start(StartMethod.ADVISE, List.of(), "url=" + server.url());
        run.awaitOutput("Kept:");
        assertThat(server.inventory()).isNotEqualTo(inventory);
        Observations.signal("INT", -run.pid());
        assertIncomplete(run, 130, "advise was interrupted");
        assertThat(server.inventory()).isEqualTo(inventory);
        machine.assertNothingLeft();
    }

    @Test
    void aKilledServerIsNamed() throws Exception {
        RunProcess run = machine.start(StartMethod.ADVISE, List.of());
        run.awaitOutput("Kept:");
        Observations.signal("KILL", run.postmaster());
        assertIncomplete(run, 2, "server was killed");
        machine.assertNothingLeft();
    }

    /** An external server gives no cause of death. Its silence must not count against the last candidate. */
    @Test
    void anExternalServerThatStopsRejectsNothing() throws Exception {
        try (ForeignServer own = new ForeignServer()) {
            RunProcess run = machine.start(StartMethod.ADVISE, List.of(), "url=" + own.url());
            run.awaitOutput("together");
            Observations.await(
                    "the survey or the timing",
                    () -> !Observations.ask(
                                    own.superuser(),
                                    "select pid from pg_stat_activity where query like '%count(*) from docs%' and pid <> pg_backend_pid()")
                            .isEmpty());
            Observations.signal("QUIT", Observations.postmaster(own.superuser()));
            assertIncomplete(run, 2, "127.0.0.1:" + own.port());
            assertThat(run.output()).contains("The next run on that server tries again");
        }
    }

    @Test
    void aFullFolderSendsTheMigrationToTheConsole() throws Exception {
        Path out = machine.folder.resolve("small");
        List<String> wrapper = onSmallDisk(out, "8m");
        String inventory = server.inventory();
        RunProcess run = machine.start(StartMethod.ADVISE, wrapper, "out=" + out, "url=" + server.url());
        run.awaitOutput("Kept:");
        run.fillSmallDisk();
        run.assertFailsSaying("cannot write " + out.resolve("advice.sql") + ": No space left");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains("Kept 1 of 1 candidate", INDEX);
        assertThat(server.inventory()).isEqualTo(inventory);
        assertThat(names(out.resolveSibling("small.copy"))).containsExactly("filler");
        machine.assertNothingLeft();
    }

    private static void assertIncomplete(RunProcess run, int exitCode, String cause) throws Exception {
        run.assertFailsSaying(cause);
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(names(run.out)).as(run.output()).containsExactly("advice.json", "advice.md");
        assertThat(run.out.resolve("advice.md")).content().contains("Incomplete", cause, INDEX, "1 of 1 candidate");
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
