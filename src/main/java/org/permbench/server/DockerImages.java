package org.permbench.server;

import org.permbench.input.SetupException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.DockerImageName;

/** What must hold before a container can be started. */
public final class DockerImages {
    private DockerImages() {}

    /**
     * Throws a {@link SetupException} for a bad name, or if no Docker engine answers.
     *
     * @param setting the one that names the image
     * @param example an image that would do
     * @param withoutDocker a sentence on how to do without
     */
    public static void validate(String setting, String image, String example, String withoutDocker) {
        String place = setting + " " + image + ": ";
        try {
            DockerImageName.parse(image).assertValid();
        } catch (IllegalArgumentException e) {
            throw new SetupException(place + "that is not an image name, as " + example + " is.", e);
        }
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            throw new SetupException(
                    place + "no Docker engine answers. Start one, or set DOCKER_HOST. " + withoutDocker);
        }
    }
}
