package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.permbench.testing.MavenCommand;

/** Builds the injectors' image as {@code mvn package} does, on a base made from this machine's JDK, and loads it into the cluster. */
final class InjectorImage {
    static final String NAME = "local/permbench-injector:test";

    private static final String BASE = """
        set -e
        "$1/bin/jlink" --add-modules java.se,jdk.management,jdk.crypto.ec,jdk.net,jdk.unsupported --output "$0/jre"
        find "$0/jre" -name '*.so' -o -name java | xargs ldd 2>/dev/null | grep -o '[[:space:]]/[^ ]*' | grep -v "$0" | sort -u | xargs cp -L --parents -t "$0"
        find "$0" -type l | while read -r link; do cp -L --remove-destination "$(readlink -f "$link")" "$link"; done
        """;

    private InjectorImage() {}

    /** Returns the paths of the jars in it. */
    static String load(Path folder) throws Exception {
        Path base = Files.createDirectories(folder.resolve("base"));
        Path tar = folder.resolve("image.tar");
        output(List.of("sh", "-c", BASE, base.toString(), System.getProperty("java.home")));
        output(MavenCommand.in(
                MavenCommand.repository(),
                "-Pinjector-image",
                "jib:buildTar",
                "-Dinjector.base=scratch",
                "-Dinjector.image=" + NAME,
                "-Djib.outputPaths.tar=" + tar,
                "-Djib.extraDirectories.paths=" + base,
                "-Djib.extraDirectories.permissions=/jre/bin/*=755,/lib*/**=755",
                "-Djib.container.environment=PATH=/jre/bin,LD_LIBRARY_PATH=/jre/lib"));
        output(List.of("ctr", "images", "import", tar.toString()));
        return output(List.of(
                "sh", "-c", "tar -xOf \"$0\" --wildcards '*.tar.gz' | tar -tzi | grep '[.]jar$'", tar.toString()));
    }

    static String output(List<String> command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
