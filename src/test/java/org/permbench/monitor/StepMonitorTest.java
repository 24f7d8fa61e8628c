package org.permbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.permbench.jdbc.Queries;
import org.permbench.monitor.StepMonitor.Options;
import org.permbench.result.Diagnosis;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.postgresql.PGConnection;

/** Has a server of its own, for pg_stat_statements and for roles that log in. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
class StepMonitorTest {
    private static final Options PLAIN = new Options(false, false, false);

    private Database server;

    @BeforeAll
    void startServer() throws Exception {
        Map<String, String> settings =
                Map.of("shared_preload_libraries", "pg_stat_statements", "pg_stat_statements.track", "all");
        server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(settings, 20, false, false));
        try (Connection admin = connect("postgres")) {
            new Queries(admin).run("""
                    create role app login;
                    create role member login noinherit in role app;
                    create role outsider login;
                    create table counter as select 0 as n;
                    grant all on counter to app;
                    create function peek() returns int language plpgsql as 'begin return (select n from counter); end'
                    """);
        }
    }

    @AfterAll
    void stopServer() throws Exception {
        server.close();
    }

    @Test
    void clientsThatUpdateOneRowAreSummedUpAsLockWaits() throws Exception {
        Diagnosis diagnosis =
                watch("postgres", PLAIN, 16, "begin; update counter set n = n + 1; select pg_sleep(0.15); commit");
        assertThat(diagnosis.summary()).matches("\\d+% of the time waiting on row locks.*");
        assertThat(diagnosis.waits().get(0).event()).startsWith("Lock:");
        assertThat(diagnosis.serverStatements()).isEmpty();
        assertThat(diagnosis.warnings()).noneMatch(text -> text.contains("was the limit"));
        assertThat(diagnosis.usage().generatorCores()).isNotNegative();
    }

    @Test
    void seesTheClientsOfARoleThatItMaySwitchTo() throws Exception {
        assertThat(watch("member", PLAIN, 1, "select pg_sleep(0.6)").waits())
                .anyMatch(wait -> wait.event().equals("Timeout:PgSleep"));
    }

    @Test
    void saysSoWhenTheClientsAreHidden() throws Exception {
        Diagnosis diagnosis = watch("outsider", PLAIN, 2, "select pg_sleep(0.6)");
        assertThat(diagnosis.waits()).isEmpty();
        assertThat(diagnosis.warnings()).anyMatch(text -> text.contains("2 of 2 clients could not be seen"));
    }

    @Test
    void countsOnlyTheWindowsStatementsAndInstallsOnlyWhereItMay() throws Exception {
        assertThat(watch("postgres", new Options(true, false, false), 1, "select pg_sleep(0.6)")
                        .warnings())
                .anyMatch(text -> text.contains("the extension is not installed"));

        Diagnosis diagnosis = watch("postgres", new Options(true, true, false), 1, "select peek(), pg_sleep(0.01)");

        assertThat(diagnosis.serverStatements()).hasSize(2);
        assertThat(diagnosis.serverStatements().get(0).query()).startsWith("select peek()");
        assertThat(diagnosis.serverStatements().get(1)).satisfies(inner -> {
            assertThat(inner.query()).contains("select n from counter");
            assertThat(inner.nested()).isTrue();
            assertThat(inner.calls()).isPositive();
        });
        assertThat(watch("outsider", new Options(true, false, false), 1, "select peek(), pg_sleep(0.01)")
                        .warnings())
                .anyMatch(text -> text.contains("hid the statements of other roles"));
    }

    @Test
    void survivesALostConnection() throws Exception {
        Connection watcher = connect("postgres");
        int pid = pid(watcher);
        try (Connection admin = connect("postgres");
                StepMonitor monitor = StepMonitor.prepare(watcher, List.of(pid(admin)), PLAIN)) {
            monitor.start();
            new Queries(admin).run("select pg_terminate_backend(" + pid + ", 5000), pg_sleep(0.5)");
            assertThat(monitor.diagnosis(List.of()).warnings()).anyMatch(text -> text.contains("could not be watched"));
        }
    }

    @Test
    void givesUpOnAServerThatStopsAnswering() throws Exception {
        Connection watcher = connect("postgres");
        try (Connection admin = connect("postgres");
                StepMonitor monitor = StepMonitor.prepare(watcher, List.of(pid(admin)), PLAIN)) {
            new Queries(admin).run("begin; lock pg_stat_activity");
            monitor.start();
            Thread.sleep(500);
            assertThat(monitor.diagnosis(List.of()).warnings()).anyMatch(text -> text.contains("stopped answering"));
            assertThat(watcher.isClosed()).isTrue();
        }
    }

    /** Clients that log in as app repeat the statement for half a second. */
    private Diagnosis watch(String watcher, Options options, int clients, String sql) throws Exception {
        List<Connection> connections = new ArrayList<>();
        List<Integer> pids = new ArrayList<>();
        for (int i = 0; i < clients; i++) {
            connections.add(connect("app"));
            pids.add(pid(connections.get(i)));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try (StepMonitor monitor = StepMonitor.prepare(connect(watcher), pids, options)) {
            new Queries(connections.get(0)).run("select 'warm-up'");
            monitor.start();
            long end = System.nanoTime() + 500_000_000;
            for (Future<Void> client : threads.invokeAll(
                    connections.stream().map(each -> repeat(each, sql, end)).toList())) {
                client.get();
            }
            monitor.stop();
            return monitor.diagnosis(List.of());
        } finally {
            threads.shutdown();
        }
    }

    private static Callable<Void> repeat(Connection connection, String sql, long endNanos) {
        return () -> {
            try (connection) {
                do {
                    new Queries(connection).run(sql);
                } while (System.nanoTime() < endNanos);
            }
            return null;
        };
    }

    private Connection connect(String role) throws SQLException {
        return (role.equals("postgres") ? server.owner() : server.login(role)).connect(Map.of());
    }

    private static int pid(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getBackendPID();
    }
}
