package org.permbench.cleanup;

import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.permbench.input.SetupException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.TestcontainersConfiguration;

/** An empty file that has the name of a container. A later run removes the container by it where Ryuk has not. */
public record CreatedContainer(Path note) {
    public static final String PREFIX = "permbench-";

    /**
     * Keeps Testcontainers from removing a container that is to be kept. So too without Ryuk, where its shutdown hook would race
     * with ours. It spares only a container that may be reused, which ours never are, as their names are unique.
     */
    public static void settleRemoval(GenericContainer<?> container, boolean toKeep) {
        if (toKeep || Boolean.parseBoolean(System.getenv("TESTCONTAINERS_RYUK_DISABLED"))) {
            TestcontainersConfiguration configuration = TestcontainersConfiguration.getInstance();
            configuration.getUserProperties().setProperty("testcontainers.reuse.enable", "true");
            if (toKeep && !configuration.environmentSupportsReuse()) {
                throw new SetupException(
                        "keep: Testcontainers would remove the container. Unset TESTCONTAINERS_REUSE_ENABLE.");
            }
            container.withReuse(configuration.environmentSupportsReuse());
        }
    }

    public String name() {
        return note.getFileName().toString();
    }

    /** Removes the container, and then the note. False if Docker would not do it. */
    public boolean remove() throws IOException {
        try {
            DockerClientFactory.instance()
                    .client()
                    .removeContainerCmd(name())
                    .withForce(true)
                    .withRemoveVolumes(true)
                    .exec();
        } catch (NotFoundException | ConflictException removedByTestcontainers) {
            // It is gone, or going.
        } catch (RuntimeException unreachable) {
            return false;
        }
        Files.deleteIfExists(note);
        return true;
    }

    /** As {@link #remove}, for the run that created it. */
    public void removeOrFail() throws IOException {
        if (!remove()) {
            throw new IOException("Docker did not remove the container " + name() + ". The next run tries again.");
        }
    }
}
