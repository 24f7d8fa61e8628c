package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.permbench.server.ForeignPooler;
import org.permbench.server.ForeignServer;
import org.permbench.server.Observations;

class ExternalFaultsIT extends OnOwnMachine {
    private static ForeignServer server;
    private static String inventory;

    @BeforeAll
    static void start() throws Exception {
        server = new ForeignServer();
        inventory = server.inventory();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aWrongPasswordAppearsInNoOutput() throws Exception {
        RunProcess run =
                machine.start("url=postgres://tester:hunter2@127.0.0.1:" + server.port() + "/shop?sslmode=require");
        run.assertFailsSaying("password authentication failed");
        assertThat(run.exitCode()).isEqualTo(2);
        assertNowhere("hunter2");
        machine.assertNothingLeft();
    }

    @Test
    void anInterruptedRunLeavesTheServerAsItWas() throws Exception {
        RunProcess run = machine.start(
                        "url=" + server.url(), "injectors=2", "injectors-on=local", "var.seed_seconds=600")
                .reaches("seeding", server.superuser());
        assertThat(server.inventory()).isNotEqualTo(inventory);
        Observations.signal("INT", -run.pid());
        assertSurvived(run, "interrupted");
        assertThat(server.inventory()).isEqualTo(inventory);
    }

    @Test
    void theNextRunDropsWhatAKilledOneLeft() throws Exception {
        ForeignPooler.assumeInstalled();
        machine.start("url=" + server.url(), "pooler=transaction")
                .reaches("loading", server.superuser())
                .destroy();
        assertThat(server.inventory()).isNotEqualTo(inventory);
        RunProcess next = machine.start("url=" + server.url(), "only=finished");
        assertThat(next.exitCode()).as(next.output()).isZero();
        assertThat(server.inventory()).isEqualTo(inventory);
        assertNowhere(ForeignServer.PASSWORD.substring(0, 4));
        machine.assertNothingLeft();
    }

    /** In neither the console's output nor any file. */
    private void assertNowhere(String password) throws IOException {
        try (Stream<Path> files = Files.walk(machine.folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(password))
                        .as(file.toString())
                        .isFalse();
            }
        }
    }
}
