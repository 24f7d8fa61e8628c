package org.permbench.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.permbench.server.Observations.ask;
import static org.permbench.server.Observations.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.cleanup.CreatedContainer;
import org.permbench.cleanup.Leftovers;
import org.permbench.cleanup.RunFolder;
import org.permbench.input.SetupException;
import org.testcontainers.DockerClientFactory;

@EnabledIfSystemProperty(
        named = "container.image",
        matches = ".+",
        disabledReason = "needs Docker and -Dcontainer.image=postgres:18")
@Tag("slow")
class ContainerServerTest {
    private static final String IMAGE = System.getProperty("container.image");
    private static final ServerSpec UNLIMITED = new ServerSpec.Container(IMAGE, 0, 0);

    @BeforeAll
    static void needsAnEngine() {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "no Docker engine answers");
    }

    @Test
    void runsWithinCappedLimitsAndIsRemoved() throws Exception {
        ServerSpec spec = new ServerSpec.Container(IMAGE, 4096, 512L << 20);
        String name;
        try (Database database = Servers.open(spec, new DatabaseRequest(Map.of("work_mem", "8MB"), 4, false, false))) {
            name = nameOf(database);
            var limits = DockerClientFactory.instance()
                    .client()
                    .inspectContainerCmd(name)
                    .exec()
                    .getHostConfig();
            assertThat(database.info().cpus()).isBetween(1.0, 4095.0).isEqualTo(limits.getNanoCPUs() / 1e9);
            assertThat(database.info().memoryBytes()).isEqualTo(512L << 20).isEqualTo(limits.getMemory());
            assertThat(database.info().environment()).isEqualTo("docker");
            assertThat(database.info().settings())
                    .containsEntry("work_mem", "8MB")
                    .containsEntry("fsync", "off");
            ask(database.owner(), "create role api login");
            assertThat(ask(database.login("api"), "select current_user")).isEqualTo("api");
            assertThat(database.causeOfDeath()).isEmpty();
            DockerClientFactory.instance().client().killContainerCmd(name).exec();
            await("the causeOfDeath", () -> database.causeOfDeath().isPresent());
            assertThat(containers()).contains("/" + name);
        }
        assertThat(containers()).doesNotContain("/" + name);
    }

    @Test
    void aBadSettingShowsTheLog() {
        List<String> before = containers();
        assertThatThrownBy(
                        () -> Servers.open(UNLIMITED, new DatabaseRequest(Map.of("work_mem", "lots"), 4, false, false)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("invalid value for parameter \"work_mem\"");
        assertThat(containers()).isEqualTo(before);
    }

    @Test
    void aKeptContainerGoesOnlyWithTheSweepOfARunThatNamesIt(@TempDir Path deadRun) throws Exception {
        Database database = Servers.open(UNLIMITED, new DatabaseRequest(Map.of(), 4, false, true));
        String name = nameOf(database);
        database.close();
        assertThat(ask(database.owner(), "select 1")).isEqualTo("1");
        assertThat(RunFolder.get().resolve(name)).doesNotExist();
        Files.createFile(deadRun.resolve(name));
        assertThat(Leftovers.clear(deadRun)).containsExactly("a container, now removed");
        assertThat(containers()).doesNotContain("/" + name);
    }

    private static String nameOf(Database database) {
        return database.keptAt().replaceFirst("docker exec -it (\\S+).*", "$1");
    }

    private static List<String> containers() {
        return DockerClientFactory.instance().client().listContainersCmd().withShowAll(true).exec().stream()
                .map(container -> container.getNames()[0])
                .filter(name -> name.startsWith("/" + CreatedContainer.PREFIX))
                .toList();
    }
}
