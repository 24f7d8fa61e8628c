package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.permbench.server.Observations;

class ServerFaultsIT extends OnOwnMachine {
    @Test
    void theServerIsKilledDuringAStep() throws Exception {
        RunProcess run = machine.start().reaches("loading");
        Observations.signal("KILL", run.serverProcesses().get(0));
        assertSurvived(run, "server was killed");
    }

    @Test
    void oneClientsBackendIsTerminated() throws Exception {
        RunProcess run = machine.start().reaches("loading");
        run.sql(
                "select pg_terminate_backend(min(pid)) from pg_stat_activity where query like '%as loading%' and pid <> pg_backend_pid()");
        assertSurvived(run, "terminating connection due to administrator command");
    }

    @Test
    void connectionsAreRefusedBetweenSteps() throws Exception {
        RunProcess run = machine.start().reaches("loading");
        run.openGateAfter("alter database permbench allow_connections false");
        assertSurvived(run, "not currently accepting connections");
    }

    @Test
    void connectionsAreRefusedFromTheStart() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress("127.0.0.1", 0));
            RunProcess run = machine.start("url=postgres://tester@127.0.0.1:" + notListening.getLocalPort() + "/shop");
            run.assertFailsSaying("refused");
            assertThat(run.exitCode()).isEqualTo(2);
        }
        machine.assertNothingLeft();
    }

    @Test
    void aStatementThatNeverReturnsTimesOutButASlowSeedDoesNot() throws Exception {
        RunProcess run = machine.start("timeout=2", "var.seed_seconds=3", "var.nap=600");
        assertSurvived(run, "timeout");
        assertThat(RunProcess.assertIncomplete(run.out).seeds().get(1).seconds())
                .isGreaterThanOrEqualTo(3);
    }

    @Test
    void theServerStopsAnswering() throws Exception {
        RunProcess run = machine.start("timeout=2").reaches("loading");
        for (long pid : run.serverProcesses()) {
            Observations.signal("STOP", pid);
        }
        assertSurvived(run, "timeout");
    }

    @Test
    void identicalErrorsAreOneLineWithACount() throws Exception {
        RunProcess run = machine.start("var.divisor=0", "only=finished", "transactions=5000");
        assertThat(run.exitCode()).as(run.output()).isEqualTo(1);
        assertThat(run.output().lines().filter(line -> line.contains("division by zero")))
                .hasSizeBetween(1, 2)
                .allMatch(line -> line.matches(".*\\b10,?\\d{3}\\b.*"));
        machine.assertNothingLeft();
    }
}
