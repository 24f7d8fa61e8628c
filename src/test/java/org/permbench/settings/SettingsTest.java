package org.permbench.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;
import org.permbench.server.ServerSpec;

class SettingsTest {
    @Test
    void theCommandWinsOverTheFileWhichWinsOverTheSimulation(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("my settings.conf"),
                "\uFEFFclients = [1, 8]\r\nrounds = 3\r\nvar.price = 1.50\r\nset.auto_explain.log_analyze = on\r\n");

        Settings settings = Settings.load(
                Map.of("clients", "2", "rounds", "2", "only", "a, b"),
                Map.of("config", file.toString(), "rounds", "6"));

        assertThat(settings.traffic().clients()).containsExactly(1, 8);
        assertThat(settings.traffic().rounds()).isEqualTo(6);
        assertThat(settings.subjects().only()).containsExactly("a", "b");
        assertThat(settings.subjects().variables()).isEqualTo(Map.of("price", "1.50"));
        assertThat(settings.serverSettings()).isEqualTo(Map.of("auto_explain.log_analyze", "on"));
        assertThat(settings.isGiven("only")).isTrue();
        assertThat(settings.isGiven("warmup")).isFalse();
    }

    @Test
    void aMistakeInTheFileNamesItsLine(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.conf"), "rounds = 3\n\nclients = none\n");

        assertThatThrownBy(() -> Settings.load(Map.of(), Map.of("config", file.toString())))
                .hasMessageContaining("a.conf:3: clients: \"none\" is not a whole number");
    }

    @Test
    void aHigherLayerReplacesWhatItStandsInFor() {
        Settings settings = Settings.load(
                pairs("design=e duration=5 url=postgres://localhost/db"),
                pairs("suite=examples transactions=7 server=embedded"));

        assertThat(settings.subjects().designs()).isEmpty();
        assertThat(settings.traffic().transactions()).contains(7);
        assertThat(settings.servers()).containsExactly(new ServerSpec.Embedded(18));
        assertThat(settings.describe()).doesNotContainKeys("design", "duration", "url");
    }

    @Test
    void valuesAreTyped() {
        Settings settings = load("duration=0.3 warmup=0 timeout=2m threshold=2.5% rate=10,0.5 protocol=Pipeline"
                + " impl=bundled,pom.xml check=off");

        assertThat(settings.traffic().duration()).isEqualTo(Duration.ofMillis(300));
        assertThat(settings.traffic().warmup()).isZero();
        assertThat(settings.traffic().timeout()).isEqualTo(Duration.ofMinutes(2));
        assertThat(settings.traffic().rates()).containsExactly(10.0, 0.5);
        assertThat(settings.traffic().protocols()).containsExactly(Protocol.PIPELINE);
        assertThat(settings.gates().threshold()).isEqualTo(0.025);
        assertThat(settings.gates().enforce()).isFalse();
        assertThat(settings.subjects().impls())
                .containsExactly(
                        Optional.empty(), Optional.of(Path.of("pom.xml").toAbsolutePath()));
        assertThat(load("rate=find").traffic().findRate()).isTrue();
    }

    @Test
    void bareScriptsFollowPgbench() {
        Settings settings = load("file=pom.xml@9,LICENSE@0,.gitignore transactions=5");

        assertThat(settings.subjects().files())
                .extracting(Subjects.WeightedFile::weight)
                .containsExactly(9, 1);
        assertThat(settings.traffic().warmup()).isZero();
    }

    @Test
    void listsOfServersAddUp() {
        assertThat(load("pg=16,17 image=x:1 bindir=src memory=1GB").servers())
                .containsExactly(
                        new ServerSpec.Embedded(16),
                        new ServerSpec.Embedded(17),
                        new ServerSpec.Container("x:1", 4, 1L << 30),
                        new ServerSpec.Local(Path.of("src").toAbsolutePath()));
        assertThat(load("server=container cpus=1.5").servers())
                .containsExactly(new ServerSpec.Container("postgres:18", 1.5, 6L << 30));
        assertThat(load("server=external").servers()).containsExactly(new ServerSpec.External(null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client=4                    | unknown setting "client". Did you mean "clients"?
            dryRun=true                 | unknown setting "dryRun". Did you mean "dry-run"?
            vars.docs=1                 | unknown setting "vars.docs". Did you mean "var.docs"?
            clients=1,0                 | clients: "0" is not a whole number from 1
            duration=0                  | duration: it must be at least 1ms
            duration=1,5                | duration: "1,5" is not a time
            duration=1 transactions=1   | transactions: it replaces duration
            rate=find,10                | rate: give either find or a list
            protocol=prepard            | protocol: unknown value "prepard". Did you mean "prepared"?
            threshold=0.05              | threshold: "0.05" could be a fraction or a percentage. Write 5% or 0.05%
            impl=gone.sql               | impl: no such file or folder
            impl=                       | impl: the value is empty
            file=pom.xml design=d       | file: scripts run with no suite
            file=pom.xml@0              | file: every weight is 0
            server=local                | server: local needs bindir
            server=embedded image=x     | image: it does not go with server=embedded
            url=postgres://h/d pg=17    | url: an external server cannot be combined
            cpus=2                      | cpus: only a container has limits
            image=x memory=6            | memory: "6" is less than 64m
            """)
    void aMistakeNamesTheSetting(String given, String message) {
        assertThatThrownBy(() -> load(given)).isInstanceOf(SetupException.class).hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource({
        "url=postgres://me:hunter2@localhost/db",
        "url=postgres://me:a@b/hunter2@localhost/db",
        "url=jdbc:postgresql://localhost/db?password=x@hunter2&ssl=true",
        "var.db_password=hunter2"
    })
    void noPasswordIsDescribed(String given) {
        assertThat(load(given).toString()).contains("***").doesNotContain("hunter2");
    }

    @Test
    void onlySettingsAndTheirNearMissesAreTakenFromSystemProperties() {
        Properties properties = new Properties();
        properties.putAll(System.getProperties());
        properties.putAll(pairs("quick=true test=X skipTests=true gatling.simulationClass=X conformance.dir=x"
                + " maven.repo.local=x env.PATH=x style.color=never permbench.maven=true"
                + " tag=caf\\u00e9\\\\u0041 keep= durration=1 set.jit=off"));

        assertThat(SystemProperties.settings(properties))
                .isEqualTo(pairs("tag=café\\u0041 keep=true durration=1 set.jit=off"));
    }

    @Test
    void everyLineOfTheTemplateIsASetting() throws IOException {
        String template = Files.readString(Path.of("src/test/resources/application.conf"));

        assertThat(template.lines().filter(line -> line.matches("# \\S+ = .*")))
                .isNotEmpty()
                .allMatch(line -> Setting.of(line.split(" ")[1]).isPresent());
    }

    @Property(seed = "1", tries = 2000)
    void anyValueIsTakenOrRefusedWithAMessage(@ForAll Setting setting, @ForAll("text") String value) {
        try {
            assertThat(Settings.load(Map.of(), Map.of(setting.key(), value)).servers())
                    .isNotEmpty();
        } catch (SetupException e) {
            assertThat(e.getMessage()).isNotBlank();
        }
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of("1", "0", "9999999999", ".", ",", "-", "e", "%", "s", "g", "@", " ", "/", "\0", "find")
                .list()
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
    }

    private static Settings load(String given) {
        return Settings.load(Map.of(), pairs(given));
    }

    private static Map<String, String> pairs(String text) {
        return Arrays.stream(text.split(" +"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
