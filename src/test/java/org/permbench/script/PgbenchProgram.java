package org.permbench.script;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The real pgbench on the PATH. */
final class PgbenchProgram {
    record Outcome(int exitCode, String output) {}

    private PgbenchProgram() {}

    static void assumeInstalled() throws InterruptedException {
        int major;
        try {
            Matcher version = Pattern.compile("\\d+")
                    .matcher(call(List.of("pgbench", "--version"), "").output());
            major = version.find() ? Integer.parseInt(version.group()) : 0;
        } catch (IOException e) {
            major = 0;
        }
        assumeTrue(major >= 16, "needs pgbench 16 or later on the PATH");
    }

    /** Runs the script once. */
    static Outcome run(String jdbcUrl, String script, Map<String, String> variables)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("pgbench", "-n", "-t", "1", "-f", "-"));
        variables.forEach((name, value) -> command.addAll(List.of("-D", name + "=" + value)));
        command.add(jdbcUrl.substring("jdbc:".length()));
        return call(command, script);
    }

    private static Outcome call(List<String> command, String input) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), output);
    }
}
