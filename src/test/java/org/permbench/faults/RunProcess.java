package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.server.Observations.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.permbench.endpoint.Endpoint;
import org.permbench.jdbc.Queries;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.Status;
import org.permbench.server.Observations;

/** A permbench process, and what a test can see of it from outside. */
final class RunProcess {
    /** Well short of the stalls that the suite causes and of the default timeout, so passing takes a real reaction. */
    private static final int PROMPT_SECONDS = 50;

    /** For a run that was not awaited at a stage, and so has yet to start. */
    private static final int WHOLE_RUN_SECONDS = 180;

    final Path out;
    private final Process process;
    private final Path log;
    private final Path temporary;
    private final List<ProcessHandle> family = new ArrayList<>();
    private final List<Long> serverProcesses = new ArrayList<>();
    private String url = "";

    RunProcess(Process process, Path log, Path out, Path temporary) {
        this.process = process;
        this.log = log;
        this.out = out;
        this.temporary = temporary;
    }

    long pid() {
        return process.pid();
    }

    /** The postmaster first, as they were when the run was last awaited. */
    List<Long> serverProcesses() {
        return serverProcesses;
    }

    /** Waits until the run's own server is at "seeding" or "loading". */
    RunProcess reaches(String stage) throws Exception {
        awaitFirstStep();
        Path passwords;
        try (Stream<Path> files = Files.walk(temporary, 4)) {
            passwords = files.filter(file ->
                            file.endsWith("pgpass") && isOurs(file.getParent().getParent()))
                    .findFirst()
                    .orElseThrow();
        }
        String[] entry = Files.readString(passwords).strip().split(":");
        url = "jdbc:postgresql://127.0.0.1:" + entry[1] + "/permbench?user=postgres&password=" + entry[4];
        awaitStage(stage);
        long postmaster = postmaster(passwords);
        serverProcesses.add(postmaster);
        ProcessHandle.of(postmaster).orElseThrow().children().forEach(child -> serverProcesses.add(child.pid()));
        return this;
    }

    /** Waits until the run is at "seeding" or "loading" on an external server. */
    RunProcess reaches(String stage, Endpoint superuser) throws Exception {
        url = superuser.jdbcUrl() + "&user=postgres&password=" + superuser.password();
        awaitStage(stage);
        String database = sql("select datname from pg_stat_activity where query like '%as " + stage
                + "%' and pid <> pg_backend_pid()");
        url = url.replace("/permbench?", "/" + database + "?");
        return this;
    }

    /** The first cell, if any, from the run's database. */
    String sql(String sql) throws SQLException {
        return sql(url, sql);
    }

    /** Lets the step "struck" finish, after a statement from another database. */
    void openGateAfter(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            sql(url.replaceFirst("/permbench\\w*\\?", "/postgres?"), sql);
            statement.execute("update gate set seconds = 0");
        }
    }

    void awaitOutput(String words) throws Exception {
        awaitAlive(words, () -> output().contains(words));
    }

    /** The postmaster of one of the run's own servers. */
    long postmaster() throws IOException {
        try (Stream<Path> files = Files.walk(temporary, 4)) {
            Path passwords =
                    files.filter(file -> file.endsWith("pgpass")).findFirst().orElseThrow();
            return postmaster(passwords);
        }
    }

    /** For an output folder on a disk of its own, of up to 8 MB. */
    void fillSmallDisk() {
        Path filler = Path.of("/proc/" + pid() + "/root" + out, "filler");
        assertThatThrownBy(() -> Files.write(filler, new byte[9 << 20])).hasMessageContaining("No space left");
    }

    /** Waits for the process and the JVM that it may have forked. */
    int exitCode() throws Exception {
        assertThat(process.waitFor(url.isEmpty() ? WHOLE_RUN_SECONDS : PROMPT_SECONDS, TimeUnit.SECONDS))
                .as("ended promptly:%n%s", output())
                .isTrue();
        for (ProcessHandle member : family) {
            await("the forked JVM to end", () -> !Observations.running(member.pid()));
        }
        return process.exitValue();
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    void assertFailsSaying(String cause) throws Exception {
        assertThat(exitCode()).as(output()).isNotZero();
        assertThat(output()).containsIgnoringCase(cause).doesNotContain("\tat ");
    }

    /** The one result file in the folder is readable, is marked incomplete, and has the step that finished. */
    static RunResult assertIncomplete(Path folder) throws IOException {
        assertThat(resultFiles(folder)).hasSize(1);
        RunResult result = ResultFiles.read(resultFiles(folder).get(0)).get(0);
        assertThat(result.state().complete()).as("complete").isFalse();
        assertThat(result.workloads().get(0).key().name()).isEqualTo("finished");
        assertThat(result.workloads().get(0).verdict().status()).isEqualTo(Status.UNBUDGETED);
        assertThat(result.workloads().get(0).counts().transactions()).isEqualTo(2000);
        return result;
    }

    static List<Path> resultFiles(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    void destroy() throws InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        family.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
    }

    void awaitFirstStep() throws Exception {
        awaitAlive("the first step", () -> {
            List<Path> files = resultFiles(out);
            for (Path file : files) {
                if (!Files.readString(file).contains("unbudgeted")) {
                    return false;
                }
            }
            return !files.isEmpty();
        });
    }

    /** A rehearsal runs a script on one connection, and the load on two. */
    private void awaitStage(String stage) throws Exception {
        String query = "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and query like '%as " + stage
                + "%'";
        awaitAlive(stage, () -> sql(query).equals(stage.equals("loading") ? "2" : "1"));
        process.descendants().forEach(family::add);
    }

    private void awaitAlive(String what, Callable<Boolean> condition) throws Exception {
        await(what, () -> {
            assertThat(process.isAlive())
                    .as("still running at %s:%n%s", what, output())
                    .isTrue();
            return condition.call();
        });
    }

    private static long postmaster(Path passwords) throws IOException {
        return Long.parseLong(Files.readAllLines(passwords.resolveSibling("data/postmaster.pid"))
                .get(0));
    }

    private boolean isOurs(Path runFolder) {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .anyMatch(member -> runFolder.getFileName().toString().startsWith("run-" + member.pid() + "-"));
    }

    private static String sql(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            List<String> cells = new Queries(connection).run(sql);
            return cells.isEmpty() ? "" : cells.get(0);
        }
    }
}
