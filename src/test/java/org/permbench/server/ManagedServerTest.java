package org.permbench.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.server.Observations.ask;
import static org.permbench.server.Observations.await;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.ServerProcesses;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;

class ManagedServerTest {
    private static final ServerSpec EMBEDDED = new ServerSpec.Embedded(18);
    private static final DatabaseRequest PLAIN = new DatabaseRequest(Map.of(), 4, false, false);

    @ParameterizedTest
    @ValueSource(ints = {16, 17, 18})
    void everyVersionStartsUnderTheSameConditions(int major) throws Exception {
        try (Database database = Servers.open(new ServerSpec.Embedded(major), PLAIN)) {
            assertThat(database.info().major()).isEqualTo(major);
            assertThat(database.info().version()).matches(major + "\\.\\d+");
            assertThat(database.info().jit()).isFalse();
            assertThat(database.info().settings())
                    .containsAllEntriesOf(Map.of(
                            "fsync",
                            "off",
                            "full_page_writes",
                            "off",
                            "synchronous_commit",
                            "on",
                            "data_checksums",
                            "on",
                            "max_connections",
                            "100",
                            "server_encoding",
                            "UTF8",
                            "shared_buffers",
                            "128MB"));
            assertThat(ask(database.owner(), """
                    select concat_ws('|', datcollate, current_setting('timezone'), current_setting('listen_addresses'),
                      current_setting('unix_socket_directories'), current_setting('client_min_messages'))
                    from pg_database where datname = current_database()""")).isEqualTo("C|UTC|127.0.0.1||warning");
        }
    }

    @Test
    void aLocalBuildTakesSettingsAsTextAndStandsBesideAnotherServer() throws Exception {
        Map<String, String> settings = Map.of("work_mem", "8MB", "app.note", "it's \\ # é", "TimeZone", "Asia/Tokyo");
        ServerSpec local = new ServerSpec.Local(EmbeddedBinaries.bindir(18));
        try (Database first = Servers.open(local, new DatabaseRequest(settings, 200, false, false));
                Database second = Servers.open(local, PLAIN)) {
            assertThat(first.info().kind()).isEqualTo("local");
            assertThat(first.info().settings())
                    .containsEntry("work_mem", "8MB")
                    .containsEntry("max_connections", "210");
            assertThat(ask(first.owner(), "show app.note")).isEqualTo("it's \\ # é");
            assertThat(ask(first.owner(), "show timezone")).isEqualTo("Asia/Tokyo");
            assertThat(ask(second.owner(), "show work_mem")).isEqualTo("4MB");
        }
    }

    @Test
    void rolesLogInWithThePasswordAlone() throws Exception {
        try (Database database = Servers.open(EMBEDDED, PLAIN)) {
            assertThat(database.createRole("a\"b")).isEqualTo("a\"b");
            assertThat(ask(database.owner(), "set role \"a\"\"b\"; select current_user"))
                    .isEqualTo("a\"b");
            ask(database.owner(), "create role api login");
            Endpoint api = database.login("api");
            try (Connection connection = DriverManager.getConnection(api.jdbcUrl(), api.user(), api.password())) {
                assertThat(connection.getMetaData().getUserName()).isEqualTo("api");
            }
            assertThat(api + api.jdbcUrl() + database.keptAt()).doesNotContain(api.password());
            assertThatThrownBy(() -> ask(api.as("postgres", "guess"), "select 1"))
                    .hasMessageContaining("authentication failed");
            assertThatThrownBy(() -> database.login("absent"))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("absent");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            work_mem        | lots | invalid value for parameter "work_mem": "lots"
            wrok_mem        | 8MB  | unrecognized configuration parameter "wrok_mem"
            port            | 1    | set.port: permbench decides this
            a b             | 1    | not the name of a PostgreSQL setting
            max_connections | 5    | needs 20 connections, and max_connections leaves 5 free
            """)
    void aBadSettingIsExplainedAndLeavesNoServer(String name, String value, String message) throws Exception {
        List<Path> before = serverFolders();
        assertThatThrownBy(() -> Servers.open(EMBEDDED, new DatabaseRequest(Map.of(name, value), 20, false, false)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
        assertThat(serverFolders()).isEqualTo(before);
    }

    @Test
    void missingBinariesAreFoundWithoutStartingAnything() throws Exception {
        Path home = EmbeddedBinaries.bindir(18).getParent();
        assertThatThrownBy(() -> Servers.validate(new ServerSpec.Local(home)))
                .hasMessageContaining("Did you mean " + home.resolve("bin"));
        assertThatThrownBy(() -> Servers.validate(new ServerSpec.Embedded(12)))
                .hasMessageContaining("use bindir, image or url");
    }

    @Test
    void closesAFrozenServer() throws Exception {
        Database database = Servers.open(EMBEDDED, PLAIN);
        Path data = Path.of(ask(database.owner(), "show data_directory"));
        long postmaster = Observations.postmaster(database.owner());
        BusyBackend backend = BusyBackend.of(database);
        Observations.signal("STOP", backend.pid());
        Observations.signal("STOP", postmaster);
        database.close();
        database.close();
        backend.assertEnded();
        assertThat(Observations.running(postmaster)).isFalse();
        assertThat(data.getParent()).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKilledServerLeavesNeitherBackendsNorSharedMemory() throws Exception {
        BusyBackend backend;
        List<Path> segments;
        try (Database database = Servers.open(EMBEDDED, PLAIN)) {
            segments = ask(database.owner(), "select pg_read_file('/proc/self/maps')")
                    .lines()
                    .filter(line -> line.contains("/dev/shm/"))
                    .map(line -> Path.of(line.substring(line.indexOf("/dev/shm/"))))
                    .toList();
            backend = BusyBackend.of(database);
            assertThat(database.causeOfDeath()).isEmpty();
            Observations.signal("KILL", Observations.postmaster(database.owner()));
            await("the causeOfDeath", () -> database.causeOfDeath().isPresent());
            assertThat(database.causeOfDeath().orElseThrow()).contains("was killed");
        }
        backend.assertEnded();
        assertThat(segments)
                .isNotEmpty()
                .allSatisfy(segment -> assertThat(segment).doesNotExist());
    }

    @Test
    void aCrashedBackendIsTheCauseOfDeath() throws Exception {
        try (Database database = Servers.open(EMBEDDED, PLAIN)) {
            BusyBackend backend = BusyBackend.of(database);
            Observations.signal("KILL", backend.pid());
            await("the causeOfDeath", () -> database.causeOfDeath().isPresent());
            assertThat(database.causeOfDeath().orElseThrow()).contains("terminated by signal 9");
            backend.assertEnded();
        }
    }

    @Test
    void aKeptServerRunsOnUntilItsPrintedCommandRemovesIt() throws Exception {
        Database database = Servers.open(EMBEDDED, new DatabaseRequest(Map.of(), 4, false, true));
        long postmaster = Observations.postmaster(database.owner());
        String removal = database.keptAt().replaceFirst(".*to remove it: (.*)\\)", "$1");
        try {
            database.close();
            Servers.sweep();
            assertThat(ask(database.owner(), "select current_database()")).isEqualTo("permbench");
        } finally {
            assertThat(new ProcessBuilder("sh", "-c", removal).start().waitFor())
                    .isZero();
        }
        await("the server to stop", () -> !Observations.running(postmaster));
    }

    /** A backend in an endless loop, and how its statement ends. */
    private record BusyBackend(long pid, Future<String> statement) {
        static BusyBackend of(Database database) throws Exception {
            FutureTask<String> statement =
                    new FutureTask<>(() -> ask(database.owner(), "do 'begin loop end loop; end'"));
            new Thread(statement).start();
            String find = "select pid from pg_stat_activity where query like 'do %'";
            await("a busy backend", () -> !ask(database.owner(), find).isEmpty());
            return new BusyBackend(Long.parseLong(ask(database.owner(), find)), statement);
        }

        void assertEnded() throws IOException {
            assertThatThrownBy(() -> statement.get(60, TimeUnit.SECONDS)).hasCauseInstanceOf(SQLException.class);
            assertThat(Observations.running(pid)).isFalse();
        }
    }

    private static List<Path> serverFolders() throws IOException {
        return RunFolder.entries(RunFolder.get()).stream()
                .filter(entry -> entry.getFileName().toString().startsWith(ServerProcesses.PREFIX))
                .toList();
    }
}
