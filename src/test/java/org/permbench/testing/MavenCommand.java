package org.permbench.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for the Maven that runs the integration tests. */
public final class MavenCommand {
    private MavenCommand() {}

    public static Path repository() {
        return Path.of(System.getProperty("maven.repository"));
    }

    public static List<String> in(Path repository, String... arguments) {
        List<String> words = new ArrayList<>(
                List.of(System.getProperty("maven.command"), "-B", "-ntp", "-Dmaven.repo.local=" + repository));
        if (Boolean.getBoolean("maven.offline")) {
            words.add("--offline");
        }
        words.addAll(List.of(arguments));
        return words;
    }
}
