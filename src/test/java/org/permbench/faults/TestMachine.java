package org.permbench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.permbench.server.Observations;

/** A temporary folder that only the runs of one test share, so that whatever is in it is theirs. */
final class TestMachine implements AutoCloseable {
    final Path folder;
    final Path temporary;
    private final List<RunProcess> runs = new ArrayList<>();

    TestMachine(Path folder) throws IOException {
        // Root's servers run as another user.
        this.folder = Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        temporary = Files.createDirectory(folder.resolve("tmp"));
    }

    /** Starts the test suite under {@code permbench}, with settings such as {@code timeout=2}. */
    RunProcess start(String... settings) throws IOException {
        return start(StartMethod.COMMAND, List.of(), settings);
    }

    RunProcess start(StartMethod launcher, List<String> wrapper, String... settings) throws IOException {
        Map<String, String> all = new HashMap<>(
                launcher == StartMethod.ADVISE
                        ? Map.of("suite", resource("faults-advice"), "duration", "50ms")
                        : Map.of("suite", resource("faults"), "clients", "2", "warmup", "0", "transactions", "1000"));
        all.put("out", folder.resolve("out-" + runs.size()).toString());
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            all.put(pair[0], pair[1]);
        }
        // A process group of its own, as a terminal would give it, and SIGINT even if our own caller ignores it.
        List<String> words = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
        words.addAll(wrapper);
        words.addAll(launcher.command(all));
        Path log = folder.resolve("output-" + runs.size());
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary);
        RunProcess run = new RunProcess(builder.start(), log, Path.of(all.get("out")), temporary);
        runs.add(run);
        return run;
    }

    /** Maven keeps files of its own in the folder. */
    void assertNothingLeft() throws IOException {
        try (Stream<Path> files = Files.list(temporary)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .filteredOn(name -> !name.matches("jansi.*|gatlingbooter.*"))
                    .isEmpty();
        }
        assertThat(processes()).isEmpty();
        for (RunProcess run : runs) {
            for (long pid : run.serverProcesses()) {
                assertThat(Observations.running(pid))
                        .as("server process " + pid)
                        .isFalse();
            }
        }
    }

    /** Ends whatever a failed test left running. */
    @Override
    public void close() throws Exception {
        for (RunProcess run : runs) {
            run.destroy();
        }
        for (ProcessHandle process : processes()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private List<ProcessHandle> processes() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(temporary + "/"))
                .toList();
    }

    private static String resource(String name) {
        return Path.of("src/test/resources", name).toAbsolutePath().toString();
    }
}
