package org.permbench.server;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.utility.DockerImageName;

/**
 * A server in a container, from any image that behaves as the official one. Testcontainers finds the engine and pulls
 * the image. The container is not one of its own, which it would remove at exit whether or not it is to be kept.
 */
final class DockerServer implements ManagedServer {
    static final String PREFIX = "permbench-";

    private static final ExposedPort PORT = ExposedPort.tcp(5432);
    private static final long SHARED_MEMORY_BYTES = 1L << 30;
    private static final int START_SECONDS = 55;

    private final ServerSpec.Container spec;
    private final boolean toKeep;
    private final String name = PREFIX + Token.unique();

    /** An empty file of the container's name, by which a sweep knows of it. */
    private final Path note = RunFolder.get().resolve(name);

    DockerServer(ServerSpec.Container spec, boolean toKeep) {
        this.spec = spec;
        this.toKeep = toKeep;
    }

    static void validate(ServerSpec.Container spec) {
        try {
            DockerImageName.parse(spec.image()).assertValid();
        } catch (IllegalArgumentException e) {
            throw new SetupException("image " + spec.image() + ": that is not an image name, as postgres:18 is.", e);
        }
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            throw new SetupException("image " + spec.image() + ": no Docker engine answers. Start one, or set"
                    + " DOCKER_HOST. Without image, permbench uses its embedded PostgreSQL and needs no Docker.");
        }
    }

    /** Removes the container that the note names, and then the note. False if Docker would not do it. */
    static boolean remove(Path note) throws IOException {
        try {
            docker().removeContainerCmd(note.getFileName().toString())
                    .withForce(true)
                    .withRemoveVolumes(true)
                    .exec();
        } catch (RuntimeException e) {
            if (!(e instanceof NotFoundException)) {
                return false;
            }
        }
        Files.deleteIfExists(note);
        return true;
    }

    /** Apart from the start, so that an interrupted run need not wait for it. */
    static void pull(ServerSpec.Container spec) {
        try {
            new RemoteDockerImage(DockerImageName.parse(spec.image())).get();
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new SetupException("image " + spec.image() + ": cannot pull it: " + cause.getMessage(), e);
        }
    }

    @Override
    public Started start(Map<String, String> settings) throws IOException {
        Files.createFile(note);
        try {
            Started started = create(settings);
            awaitLogin(started);
            if (toKeep) {
                Files.delete(note);
            }
            return started;
        } catch (DockerException e) {
            throw new SetupException("image " + spec.image() + ": Docker could not start it: " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<String> causeOfDeath() {
        try {
            ContainerState state = docker().inspectContainerCmd(name).exec().getState();
            return Boolean.TRUE.equals(state.getOOMKilled())
                    ? Optional.of("The server's container ran out of memory. Raise the setting memory.")
                    : ServerLog.causeOfDeath(logSinceStart(), Boolean.TRUE.equals(state.getRunning()));
        } catch (RuntimeException e) {
            return Optional.of("The server's container is gone: " + e.getMessage());
        }
    }

    @Override
    public void remove() throws IOException {
        if (!remove(note)) {
            throw new IOException("Docker did not remove the container " + name + ". The next run tries again.");
        }
    }

    @Override
    public String keptAt(String database) {
        return "docker exec -it " + name + " psql -U " + ManagedDatabase.OWNER + " " + database
                + " (to remove it: docker rm -fv " + name + ")";
    }

    private Started create(Map<String, String> settings) {
        Info engine = docker().infoCmd().exec();
        double cpus = Math.min(spec.cpus(), Objects.requireNonNull(engine.getNCPU()));
        long memory = Math.min(spec.memoryBytes(), Objects.requireNonNull(engine.getMemTotal()));
        String host = DockerClientFactory.instance().dockerHostIpAddress().replaceFirst("^localhost$", "127.0.0.1");
        Ports.Binding binding = host.equals("127.0.0.1") ? Ports.Binding.bindIp(host) : Ports.Binding.empty();
        String password = Token.password();
        List<String> command = new ArrayList<>(List.of("postgres"));
        settings.forEach((setting, value) -> command.addAll(List.of("-c", setting + "=" + value)));
        docker().createContainerCmd(DockerImageName.parse(spec.image()).asCanonicalNameString())
                .withName(name)
                .withCmd(command)
                .withEnv(
                        "POSTGRES_USER=" + ManagedDatabase.OWNER,
                        "POSTGRES_PASSWORD=" + password,
                        "POSTGRES_INITDB_ARGS=" + String.join(" ", ManagedSettings.INITDB))
                .withExposedPorts(PORT)
                .withHostConfig(HostConfig.newHostConfig()
                        .withPortBindings(new PortBinding(binding, PORT))
                        .withShmSize(SHARED_MEMORY_BYTES)
                        .withNanoCPUs(Math.round(cpus * 1e9))
                        .withMemory(memory)
                        .withMemorySwap(memory))
                .exec();
        docker().startContainerCmd(name).exec();
        Ports.Binding[] published = docker().inspectContainerCmd(name)
                .exec()
                .getNetworkSettings()
                .getPorts()
                .getBindings()
                .get(PORT);
        if (published == null) {
            throw didNotStart();
        }
        return new Started(host, Integer.parseInt(published[0].getHostPortSpec()), password, cpus, memory);
    }

    /** An image starts its server twice, and only the second time on TCP. */
    private void awaitLogin(Started started) {
        Endpoint superuser = started.superuser(Map.of());
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
        while (true) {
            try {
                superuser.connect(Map.of("loginTimeout", "5")).close();
                return;
            } catch (SQLException notYet) {
                Boolean running =
                        docker().inspectContainerCmd(name).exec().getState().getRunning();
                if (!Boolean.TRUE.equals(running) || System.nanoTime() - deadline > 0) {
                    throw didNotStart();
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private SetupException didNotStart() {
        return new SetupException(
                "image " + spec.image() + ": the server did not start. Its log ends:\n" + ServerLog.excerpt(log()));
    }

    /** Leaves out the first server's shutdown. */
    private String logSinceStart() {
        String log = log();
        return log.substring(Math.max(0, log.lastIndexOf("ready to accept connections")));
    }

    private String log() {
        StringBuilder text = new StringBuilder();
        try {
            docker().logContainerCmd(name)
                    .withStdOut(true)
                    .withStdErr(true)
                    .withTail(1000)
                    .exec(new ResultCallback.Adapter<Frame>() {
                        @Override
                        public void onNext(Frame frame) {
                            text.append(new String(frame.getPayload(), StandardCharsets.UTF_8));
                        }
                    })
                    .awaitCompletion(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return text.toString();
    }

    private static DockerClient docker() {
        return DockerClientFactory.instance().client();
    }
}
