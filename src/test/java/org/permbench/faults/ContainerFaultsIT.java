package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.permbench.server.Observations;
import org.testcontainers.DockerClientFactory;

@EnabledIfSystemProperty(
        named = "container.image",
        matches = ".+",
        disabledReason = "needs Docker and -Dcontainer.image=postgres:18")
class ContainerFaultsIT extends OnOwnMachine {
    @Test
    void neitherAKilledNorAnInterruptedRunLeavesAContainer() throws Exception {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "no Docker engine answers");
        long before = containers();
        String[] settings = {"image=" + System.getProperty("container.image"), "var.seed_seconds=600"};
        RunProcess killed = machine.start(settings);
        killed.awaitFirstStep();
        killed.destroy();
        assertThat(containers()).isEqualTo(before + 1);

        RunProcess next = machine.start(settings);
        next.awaitFirstStep();
        Observations.signal("TERM", next.pid());
        assertSurvived(next, "interrupted");
        assertThat(containers()).isEqualTo(before);
    }

    private static long containers() {
        return DockerClientFactory.instance().client().listContainersCmd().withShowAll(true).exec().stream()
                .filter(container -> container.getNames()[0].startsWith("/permbench-"))
                .count();
    }
}
