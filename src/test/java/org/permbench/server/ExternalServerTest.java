package org.permbench.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.server.Observations.ask;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.cleanup.CreatedObjects;
import org.permbench.cleanup.FileModes;
import org.permbench.cleanup.RunFolder;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.SetupException;

class ExternalServerTest {
    private static final DatabaseRequest NEW = new DatabaseRequest(Map.of(), 2, false, false);
    private static final DatabaseRequest EXISTING = new DatabaseRequest(Map.of(), 2, true, false);

    private static ForeignServer server;
    private static String inventory;

    @TempDir
    Path home;

    @BeforeAll
    static void start() throws Exception {
        server = new ForeignServer();
        inventory = server.inventory();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void otherDatabasesAndRolesAreTheSame() throws SQLException {
        assertThat(server.inventory()).isEqualTo(inventory);
    }

    @Test
    void worksInItsOwnDatabaseWithItsOwnRoleAndDropsThemUnderOpenConnections() throws Exception {
        Connection open;
        try (Database database = Servers.open(new ServerSpec.External(server.url()), NEW)) {
            String role = database.createRole("authenticated");
            assertThat(role).startsWith("authenticated_").isEqualTo(database.createRole("authenticated"));
            assertThat(ask(database.owner(), "select current_database()")).startsWith("permbench_");
            ask(database.owner(), "create table t (); grant select on t to " + role);
            assertThat(ask(database.owner(), "set role " + role + "; select count(*) || current_user from t"))
                    .isEqualTo("0" + role);
            assertThat(ask(database.owner(), "show client_min_messages")).isEqualTo("warning");
            assertThat(database.info().transport()).isEqualTo("TCP with TLS");
            assertThat(database.owner().libpqEnvironment())
                    .containsEntry("PGSSLMODE", "require")
                    .containsEntry("PGPASSWORD", ForeignServer.PASSWORD);
            open = database.owner().connect(Map.of());
        }
        assertThat(open.isValid(5)).isFalse();
    }

    @Test
    void findsTheServerByVariablesAndThePasswordFile() throws Exception {
        Files.writeString(
                home.resolve(".pgpass"),
                "# ours\r\n*:*:other:tester:wrong\r\n127.0.0.1:" + server.port() + ":shop:tester:"
                        + ForeignServer.PASSWORD.replace(":", "\\:") + "\r\n*:*:*:reader:other\r\n");
        Map<String, String> variables = Map.of(
                "HOME",
                home.toString(),
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                server.port(),
                "PGUSER",
                "tester",
                "PGDATABASE",
                "shop",
                "PGSSLMODE",
                "verify-full",
                "PGSSLROOTCERT",
                server.certificate().toString());
        try (Database database = new ExternalDatabase(new ExternalAddress(null, variables), Optional.empty(), NEW)) {
            Endpoint owner = database.owner();
            try (Connection connection = DriverManager.getConnection(owner.jdbcUrl(), owner.user(), owner.password())) {
                assertThat(connection.getCatalog()).startsWith("permbench_");
            }
            assertThat(ask(database.login("reader"), "select session_user")).isEqualTo("reader");
        }
    }

    @Test
    void createsNothingForAnExistingDatabase() throws Exception {
        try (Database database = Servers.open(reader(), EXISTING)) {
            assertThat(ask(database.owner(), "select current_database()")).isEqualTo("shop");
            assertThatThrownBy(() -> database.createRole("mine")).hasMessageContaining("creates nothing");
            assertThat(server.inventory()).isEqualTo(inventory);
        }
    }

    @Test
    void appliesSettingsToEachSessionBesideTheCallersOptions() throws Exception {
        DatabaseRequest request =
                new DatabaseRequest(Map.of("work_mem", "9MB", "search_path", "a, \"b\\\""), 2, true, false);
        try (Database database = Servers.open(reader(), request);
                Connection connection = database.owner().connect(Map.of("options", "-c lock_timeout=7s"));
                ResultSet row = connection
                        .createStatement()
                        .executeQuery("select current_setting('work_mem') || current_setting('lock_timeout')")) {
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1)).isEqualTo("9MB7s");
            assertThat(database.info().settings()).containsEntry("search_path", "a, \"b\\\"");
        }
    }

    @ParameterizedTest
    @CsvSource({"shared_buffers, 1GB", "log_statement, all", "wrok_mem, 1MB"})
    void refusesByNameWhatASessionCannotSet(String name, String value) {
        assertRefused(
                new ServerSpec.External(server.url()),
                new DatabaseRequest(Map.of(name, value), 2, false, false),
                "set." + name + ": ");
    }

    @Test
    void refusesMoreConnectionsThanAreFree() {
        assertRefused(
                new ServerSpec.External(server.url()),
                new DatabaseRequest(Map.of(), 98, false, false),
                "needs 98 connections, and max_connections leaves 9");
        assertRefused(reader(), new DatabaseRequest(Map.of(), 4, true, false), "the connection limit of the role");
    }

    @Test
    void namesAMissingPrivilege() throws IOException {
        assertRefused(reader(), NEW, "CREATEDB");
        assertThat(RunFolder.entries(RunFolder.get()))
                .noneMatch(entry -> entry.getFileName().toString().startsWith(CreatedObjects.PREFIX));
    }

    @Test
    void aWrongPasswordIsNotRepeated() {
        String url = "postgres://tester:hunter2@127.0.0.1:" + server.port() + "/shop?sslmode=require";
        assertThatThrownBy(() -> Servers.open(new ServerSpec.External(url), NEW))
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void keepsOnRequestAndSaysHowToRemove() throws Exception {
        Database database =
                Servers.open(new ServerSpec.External(server.url()), new DatabaseRequest(Map.of(), 2, false, true));
        String role = database.createRole("mine");
        database.close();
        assertThat(ask(database.owner(), "set role " + role + "; select current_user"))
                .isEqualTo(role);
        for (String drop :
                database.keptAt().replaceFirst(".*to remove it: (.*)\\)", "$1").split(";")) {
            ask(server.superuser(), drop);
        }
    }

    private static ServerSpec reader() {
        return new ServerSpec.External(
                "jdbc:postgresql://127.0.0.1:" + server.port() + "/shop?user=reader&password=other&sslmode=require");
    }

    private static void assertRefused(ServerSpec spec, DatabaseRequest request, String message) {
        assertThatThrownBy(() -> Servers.open(spec, request))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    @Test
    void requireVerifiesAgainstARootCertificateThatIsGiven() throws Exception {
        Servers.open(new ServerSpec.External(server.url() + "&sslrootcert=" + server.certificate()), EXISTING)
                .close();
        KeyStore trusted = KeyStore.getInstance(
                Path.of(System.getProperty("java.home"), "lib/security/cacerts").toFile(), (char[]) null);
        Path other = Files.write(
                home.resolve("other.crt"),
                trusted.getCertificate(trusted.aliases().nextElement()).getEncoded());
        assertRefused(new ServerSpec.External(server.url() + "&sslrootcert=" + other), EXISTING, "SSL error");
    }

    @Test
    void theKindOfServerIsCheckedBeforeOurOwnReadOnlyMode() throws SQLException {
        assertRefused(
                new ServerSpec.External(server.url() + "&target_session_attrs=standby"),
                EXISTING,
                "the server is a primary");
        assertRefused(
                new ServerSpec.External(server.url() + "&target_session_attrs=read-only"),
                EXISTING,
                "its sessions are read-write");
        try (Database database = Servers.open(
                new ServerSpec.External(server.url() + "&target_session_attrs=read-write&targetServerType=primary"),
                EXISTING)) {
            assertThat(ask(database.owner().readOnly(), "show transaction_read_only"))
                    .isEqualTo("on");
        }
    }

    @Test
    void connectsOverAUnixSocket() throws Exception {
        Path sockets = FileModes.permit(Files.createTempDirectory(Path.of("/tmp"), "pg"), "rwxrwxrwx");
        Map<String, String> settings = new HashMap<>(ManagedSettings.of(NEW));
        settings.put("unix_socket_directories", sockets.toString());
        Postmaster postmaster = new Postmaster(EmbeddedBinaries.bindir(18), false);
        try {
            ManagedServer.Started started = postmaster.start(settings);
            Files.writeString(home.resolve(".pgpass"), "localhost:*:*:postgres:" + started.password());
            Map<String, String> variables = Map.of(
                    "HOME",
                    home.toString(),
                    "PGPORT",
                    Integer.toString(started.port()),
                    "PGUSER",
                    "postgres",
                    "PGSSLMODE",
                    "require");
            Map<String, String> withHost = new HashMap<>(variables);
            withHost.put("PGHOST", sockets + "/");
            for (ExternalAddress address : List.of(
                    new ExternalAddress(null, withHost),
                    new ExternalAddress("postgres:///postgres?host=" + sockets, variables),
                    new ExternalAddress(
                            "postgres://" + sockets.toString().replace("/", "%2F") + "/postgres", variables))) {
                try (Database database = new ExternalDatabase(address, Optional.empty(), NEW)) {
                    assertThat(ask(database.owner(), "select inet_server_addr() is null"))
                            .isEqualTo("t");
                    assertThat(database.info().transport()).isEqualTo("Unix socket");
                    assertThat(database.owner().libpqEnvironment()).containsEntry("PGHOST", sockets.toString());
                }
            }
        } finally {
            postmaster.remove();
            Files.delete(sockets);
        }
    }
}
