package org.permbench.cleanup;

import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;

/** An empty file that has the name of a container. A later run removes the container by it where Ryuk has not. */
public record CreatedContainer(Path note) {
    public static final String PREFIX = "permbench-";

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
