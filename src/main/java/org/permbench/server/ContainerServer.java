package org.permbench.server;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.permbench.cleanup.CreatedContainer;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.Token;
import org.permbench.input.SetupException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** A server in a Testcontainers container, from any image that behaves as the official one. */
final class ContainerServer implements ManagedServer {
    private static final String LOOPBACK = "127.0.0.1";
    private static final long SHARED_MEMORY_BYTES = 1L << 30;
    private static final int START_SECONDS = 55;

    private final ServerSpec.Container spec;
    private final boolean toKeep;
    private final CreatedContainer created =
            new CreatedContainer(RunFolder.get().resolve(CreatedContainer.PREFIX + Token.unique()));
    private final String host =
            DockerClientFactory.instance().dockerHostIpAddress().replaceFirst("^localhost$", LOOPBACK);
    private final PostgreSQLContainer container;
    private final double cpus;
    private final long memoryBytes;
    private String logOfFailedStart = "";

    /** Pulls the image. That comes before the start, so that an interrupted run need not wait for it. */
    ContainerServer(ServerSpec.Container spec, boolean toKeep) {
        this.spec = spec;
        this.toKeep = toKeep;
        Info engine = DockerClientFactory.instance().getInfo();
        cpus = Math.min(spec.cpus(), Objects.requireNonNull(engine.getNCPU()));
        memoryBytes = Math.min(spec.memoryBytes(), Objects.requireNonNull(engine.getMemTotal()));
        container = new PostgreSQLContainer(DockerImageName.parse(spec.image()).asCompatibleSubstituteFor("postgres")) {
            @Override
            protected void waitUntilContainerStarted() {
                awaitLogin();
            }

            @Override
            protected void containerIsStopping(InspectContainerResponse info) {
                logOfFailedStart = getLogs();
            }
        };
        try {
            container.getDockerImageName();
        } catch (RuntimeException e) {
            throw new SetupException("image " + spec.image() + ": cannot pull it: " + ServerLog.rootCause(e), e);
        }
    }

    static void validate(ServerSpec.Container spec) {
        DockerImages.validate(
                "image",
                spec.image(),
                "postgres:18",
                "Without image, permbench uses its embedded PostgreSQL and needs no Docker.");
    }

    @Override
    public Started start(Map<String, String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of("postgres"));
        settings.forEach((setting, value) -> command.addAll(List.of("-c", setting + "=" + value)));
        container
                .withUsername(ManagedDatabase.OWNER)
                .withPassword(Token.password())
                .withDatabaseName("postgres")
                .withEnv("POSTGRES_INITDB_ARGS", String.join(" ", ManagedSettings.INITDB))
                .withCommand(command.toArray(String[]::new))
                .withSharedMemorySize(SHARED_MEMORY_BYTES)
                .withCreateContainerCmdModifier(this::place);
        CreatedContainer.settleRemoval(container, toKeep);
        Files.createFile(created.note());
        try {
            container.start();
        } catch (RuntimeException e) {
            throw new SetupException(
                    "image " + spec.image()
                            + (logOfFailedStart.isBlank()
                                    ? ": Docker could not start it: " + ServerLog.rootCause(e)
                                    : ": the server did not start. Its log ends:\n"
                                            + ServerLog.excerpt(logOfFailedStart)),
                    e);
        }
        if (toKeep) {
            Files.delete(created.note());
        }
        return started();
    }

    @Override
    public Optional<String> causeOfDeath() {
        try {
            InspectContainerResponse.ContainerState state =
                    container.getCurrentContainerInfo().getState();
            if (Boolean.TRUE.equals(state.getOOMKilled())) {
                return Optional.of("The server's container ran out of memory. Raise the setting memory.");
            }
            // The image's first server, which only sets the database up, has shut down before this line.
            String log = container.getLogs();
            return ServerLog.causeOfDeath(
                    log.substring(Math.max(0, log.lastIndexOf("ready to accept connections"))),
                    Boolean.TRUE.equals(state.getRunning()));
        } catch (RuntimeException e) {
            return Optional.of("The server's container is gone: " + e.getMessage());
        }
    }

    @Override
    public void remove() throws IOException {
        created.removeOrFail();
    }

    @Override
    public String keptAt(String database) {
        return "docker exec -it " + created.name() + " psql -U " + ManagedDatabase.OWNER + " " + database
                + " (to remove it: docker rm -fv " + created.name() + ")";
    }

    /** Names and limits the container, and on this machine publishes its port on loopback alone. */
    private void place(CreateContainerCmd create) {
        HostConfig config =
                Objects.requireNonNull(create.withName(created.name()).getHostConfig());
        config.withNanoCPUs(Math.round(cpus * 1e9)).withMemory(memoryBytes).withMemorySwap(memoryBytes);
        if (host.equals(LOOPBACK)) {
            config.withPortBindings(
                    new PortBinding(Ports.Binding.bindIp(host), ExposedPort.tcp(PostgreSQLContainer.POSTGRESQL_PORT)));
        }
    }

    private Started started() {
        return new Started(
                host,
                container.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT),
                container.getPassword(),
                cpus,
                memoryBytes);
    }

    /** The usual wait for a line in the log would outlast a server that refuses a setting, or that logs elsewhere. */
    private void awaitLogin() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
        while (true) {
            try {
                started()
                        .superuser(Map.of())
                        .connect(Map.of("loginTimeout", "5"))
                        .close();
                return;
            } catch (SQLException notYet) {
                if (!container.isRunning() || System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException("the server takes no connection", notYet);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }
}
