package org.permbench.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.permbench.load.Measurement;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.StepResult;
import org.permbench.seed.FeederSource;
import org.permbench.seed.JdbcFeederSource;
import org.permbench.settings.Settings;

/** A whole run against a real server, on plain threads: Gatling can start only once in a JVM. */
record TestRun(int exitCode, String console, List<RunResult> results, Path out) {
    /** Settings are {@code name=value}. Unless they say otherwise, one client runs 20 transactions a step, and budgets are not enforced. */
    static TestRun of(Path folder, String... settings) {
        Path out = folder.resolve("out");
        Map<String, String> given = new HashMap<>(Map.of("out", out.toString()));
        for (String setting : settings) {
            given.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        Map<String, String> defaults =
                Map.of("transactions", "20", "warmup", "0", "clients", "1", "check", "false", "seed", "7");
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        Run run = new Run(
                Plan.of(Settings.load(defaults, given)), new PrintStream(console, true, StandardCharsets.UTF_8));
        run.execute(new PlainThreads());
        int exitCode = run.report(Optional.empty());
        return new TestRun(exitCode, console.toString(StandardCharsets.UTF_8), ResultFiles.read(out), out);
    }

    /** Writes a suite's files, given as names and texts in turn, and returns its setting. */
    static String suite(Path folder, String... namesAndTexts) throws IOException {
        Path suite = Files.createDirectories(folder.resolve("shop"));
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Files.writeString(suite.resolve(namesAndTexts[i]), namesAndTexts[i + 1]);
        }
        return "suite=" + suite;
    }

    List<StepResult> steps() {
        return results.stream().flatMap(result -> result.workloads().stream()).toList();
    }

    StepResult step(String name) {
        return steps().stream()
                .filter(step -> step.key().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static final class PlainThreads implements Driver {
        @Override
        public FeederSource feeders() {
            return new JdbcFeederSource();
        }

        @Override
        public Executor clientThreads() {
            return client -> new Thread(client).start();
        }

        @Override
        public long take(Step step, Measurement measurement) {
            return measurement.handOver((part, right, start, end) -> {});
        }

        @Override
        public void open(Journey journey) {
            journey.end();
        }

        @Override
        public void conclude(Step step, List<StepResult> results) {}
    }
}
