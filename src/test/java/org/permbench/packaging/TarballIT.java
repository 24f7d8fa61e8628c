package org.permbench.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The package as a user gets it: unpacked somewhere odd, reached through links, and run with nothing but Java. */
class TarballIT {
    private static final String NAME = "permbench-" + System.getProperty("permbench.version");

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("my tools"));
        assertThat(new ProcessBuilder("tar", "xzf", "target/" + NAME + ".tar.gz", "-C", tools.toString())
                        .start()
                        .waitFor())
                .isZero();
        home = tools.resolve(NAME);
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("relative"), bin.relativize(home.resolve("bin/permbench")));
        Files.createSymbolicLink(folder.resolve("permbench"), bin.resolve("relative"));
    }

    @Test
    void runsABundledSuiteIntoAFolderWithAccentsUnderNoLocale() throws Exception {
        String output = shell(0, """
                out=$(printf 'r\\303\\251sultats 1')
                ./permbench run --only rbac_check --var.docs 2000 --clients 1 --duration 0.3 --warmup 0 --out "$out" &&
                  ls "$out" "$out"/gatling""");
        assertThat(output)
                .contains("rbac_check", "summary.md", "index.html", "junit.xml")
                .doesNotContain("SLF4J", "DEBUG");
    }

    @Test
    void saysWhatToUseForAnotherVersionOfPostgres() throws Exception {
        assertThat(shell(2, "./permbench run --pg 16")).contains("use bindir, image or url");
    }

    @Test
    void saysWhenJavaIsMissing() throws Exception {
        assertThat(shell(2, "JAVA_HOME=$PWD/none ./permbench list")).contains("needs Java 17");
    }

    @Test
    void holdsTheManualAndGatlingsReportModuleUnchanged() throws Exception {
        assertThat(home.resolve("docs/servers.md")).hasSameBinaryContentAs(Path.of("docs/servers.md"));
        assertThat(home.resolve("LICENSE")).hasSameBinaryContentAs(Path.of("LICENSE"));
        assertThat(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(Path::of))
                .filteredOn(jar -> jar.getFileName().toString().startsWith("gatling-charts"))
                .isNotEmpty()
                .allSatisfy(jar -> assertThat(home.resolve("lib").resolve(jar.getFileName()))
                        .hasSameBinaryContentAs(jar));
    }

    private static String shell(int exitCode, String script) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(Map.of("PATH", "/usr/bin:/bin", "JAVA_HOME", System.getProperty("java.home")));
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
        return output;
    }
}
