package org.permbench.pooler;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.permbench.cleanup.CreatedContainer;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.Token;
import org.permbench.input.SetupException;
import org.permbench.server.DockerImages;
import org.permbench.server.ServerLog;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/** PgBouncer from any image that has it on PATH. It shares the host's network, where the server is, and no port is mapped. */
final class PgBouncerContainer implements PgBouncerHost {
    private static final String FOLDER = "/etc/permbench";

    private final String image;
    private final CreatedContainer created =
            new CreatedContainer(RunFolder.get().resolve(CreatedContainer.PREFIX + Token.unique()));
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final GenericContainer<?> container;

    PgBouncerContainer(String image) {
        this.image = image;
        this.container = new GenericContainer<>(DockerImageName.parse(image));
    }

    static void validate(String image) {
        DockerImages.validate(
                "pgbouncer-image", image, "my/pgbouncer:1.24", "Or install PgBouncer, and leave this setting out.");
    }

    @Override
    public String folder() {
        return FOLDER;
    }

    @Override
    public List<String> ownSettings() {
        return List.of();
    }

    @Override
    public void start(Map<String, String> files) throws IOException {
        files.forEach((name, text) -> container.withCopyToContainer(Transferable.of(text), FOLDER + "/" + name));
        container
                .withNetworkMode("host")
                .withCreateContainerCmdModifier(create -> create.withName(created.name())
                        .withUser("65534")
                        .withEntrypoint("pgbouncer")
                        .withCmd(FOLDER + "/" + PgBouncerFiles.SETTINGS))
                .withLogConsumer(frame -> log.add(frame.getUtf8String()))
                .waitingFor(Wait.forLogMessage("(?s).*(process up|FATAL).*", 1));
        CreatedContainer.settleRemoval(container, false);
        Files.createFile(created.note());
        try {
            container.start();
        } catch (RuntimeException e) {
            throw new SetupException(
                    "pgbouncer-image: Docker could not start " + image + ": "
                            + (log.isEmpty() ? ServerLog.rootCause(e) : "\n" + ServerLog.excerpt(log())),
                    e);
        }
    }

    @Override
    public boolean isRunning() {
        return container.isRunning();
    }

    @Override
    public String log() {
        return String.join("", log);
    }

    @Override
    public void remove() throws IOException {
        created.removeOrFail();
    }
}
