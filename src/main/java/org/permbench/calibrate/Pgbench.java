package org.permbench.calibrate;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.plan.Step;
import org.permbench.result.Slices;
import org.permbench.script.Command;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.suite.Mix;
import org.permbench.suite.Workload;

/** The pgbench on PATH, run over the same TCP address, with a thread for each client and a log for its percentiles. */
final class Pgbench {
    private static final double LEAST_SPARE = 1.2;
    private static final double MOST_SPARE = 6;

    private final String version;
    private final Path folder = Servers.temporaryFolder();
    private final Map<Integer, Double> spareByClients = new HashMap<>();
    private volatile @Nullable Process running;

    Pgbench() {
        try {
            Process process = new ProcessBuilder("pgbench", "--version")
                    .redirectErrorStream(true)
                    .start();
            version = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new SetupException("calibrate needs pgbench on PATH. Install PostgreSQL's client programs.", e);
        }
    }

    String version() {
        return version;
    }

    /**
     * pgbench's shortest time is a second, so a turn is a count of transactions that should last somewhat longer than needed.
     * Of many clients some get far ahead, and run out. Then the turn is repeated with more, and so are the later ones.
     */
    List<Slices.Block> run(Step step, VariantDatabase database, Calibration.Turn turn) throws InterruptedException {
        while (true) {
            double spare = spareByClients.getOrDefault(step.clients(), LEAST_SPARE);
            PgbenchLog.TurnFigures figures = runOnce(step, database, turn, spare);
            if (figures.whole() || spare >= MOST_SPARE) {
                return figures.scripts();
            }
            spareByClients.put(step.clients(), spare * 1.5);
        }
    }

    private PgbenchLog.TurnFigures runOnce(Step step, VariantDatabase database, Calibration.Turn turn, double spare)
            throws InterruptedException {
        Duration length = turn.pace().warmup().plus(turn.pace().duration());
        long transactions =
                turn.pace().primingTransactions(step.subject().members().size())
                        + 2
                        + (long) (spare
                                * (double) length.toNanos()
                                / (double) Math.max(1, turn.transaction().toNanos()));
        long seconds = turn.transaction().multipliedBy(transactions).toSeconds();
        try {
            Path output = folder.resolve("output");
            ProcessBuilder builder = new ProcessBuilder(command(step, database, transactions, turn.seed()))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
            builder.environment().putAll(database.loadEndpoint().libpqEnvironment());
            if (database.readOnly()) {
                builder.environment().merge("PGOPTIONS", " -c default_transaction_read_only=on", String::concat);
            }
            Process process = builder.start();
            running = process;
            if (!process.waitFor(seconds + database.timeout().toSeconds(), TimeUnit.SECONDS)
                    || process.exitValue() != 0) {
                throw new SetupException(
                        "pgbench could not run " + step.subject().name() + ": " + firstError(output)
                                + " It has no feeders, so each variable needs a \\set.");
            }
            return PgbenchLog.consume(folder, step.subject().members().size(), turn.pace());
        } catch (IOException e) {
            throw new SetupException("pgbench could not run " + step.subject().name() + ": " + e.getMessage(), e);
        } finally {
            stop();
        }
    }

    void stop() {
        Process process = running;
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private List<String> command(Step step, VariantDatabase database, long transactions, long seed) throws IOException {
        Protocol protocol = database.protocol();
        List<String> command = new ArrayList<>(List.of(
                "pgbench",
                "--no-vacuum",
                "--client=" + step.clients(),
                "--jobs=" + step.clients(),
                "--transactions=" + transactions,
                "--protocol=" + (protocol == Protocol.PIPELINE ? Protocol.PREPARED : protocol),
                "--random-seed=" + seed,
                "--log",
                "--log-prefix=" + folder.resolve(PgbenchLog.PREFIX)));
        database.variables().forEach((name, value) -> command.add("--define=" + name + "=" + value));
        for (Mix.Member member : step.subject().members()) {
            Path script = folder.resolve("script" + command.size() + ".sql");
            String text = database.retarget(member.workload().source().text());
            Files.writeString(script, protocol == Protocol.PIPELINE ? pipelined(member.workload(), text) : text);
            command.add("--file=" + script + "@" + member.weight());
        }
        return command;
    }

    private static String pipelined(Workload workload, String text) {
        boolean already = workload.script().commands().stream().anyMatch(Command.Pipeline.class::isInstance);
        return already ? text : "\\startpipeline\n" + text + "\n\\endpipeline\n";
    }

    private static String firstError(Path output) throws IOException {
        try (Stream<String> lines = Files.lines(output, StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.contains("error")).findFirst().orElse("it did not finish in time.");
        }
    }
}
