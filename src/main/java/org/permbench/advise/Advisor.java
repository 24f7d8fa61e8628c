package org.permbench.advise;

import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.permbench.cleanup.StopOnExit;
import org.permbench.client.Sessions;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.plan.Plan;
import org.permbench.plan.Variant;
import org.permbench.seed.Preflight;
import org.permbench.server.ServerInfo;
import org.permbench.server.Servers;
import org.permbench.settings.Setting;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;
import org.permbench.verdict.Advice;
import org.permbench.verdict.Figures;

/** One run of {@code advise}. The constructor refuses bad usage, and starts nothing. */
public final class Advisor {
    /** The settings that are other than in a run, unless given. */
    public static final Map<String, String> DEFAULTS = Map.of("clients", "1", "duration", "1s");

    private static final String INTERRUPTED = "advise was interrupted.";
    private static final List<Setting> UNUSED = List.of(
            Setting.RATE,
            Setting.TRANSACTIONS,
            Setting.WARMUP,
            Setting.ROUNDS,
            Setting.COMPARE,
            Setting.PRECISION,
            Setting.BASELINE,
            Setting.CALIBRATE,
            Setting.KEEP,
            Setting.LOG,
            Setting.ALLOW_ACCESS_CHANGE,
            Setting.POOLER,
            Setting.INJECTORS,
            Setting.RLS_COST);

    private final Plan plan;
    private final List<SourceFile> given;
    private final Duration maxTime;
    private volatile boolean interrupted;

    /**
     * @param candidates the user's own, which are tried first
     * @param maxTime after which no further candidate is begun
     */
    public Advisor(Settings settings, List<Path> candidates, Duration maxTime) {
        UNUSED.stream().filter(settings::isGivenByUser).findFirst().ifPresent(setting -> {
            throw new SetupException(
                    "advise has no use for " + setting.key() + ". Leave it out, or give it to a run with --patch.");
        });
        for (Suite suite : Suite.of(settings.subjects())) {
            if (suite.existingDatabase()) {
                throw new SetupException(
                        "advise works on copies of its own, never in an existing database. Give it a suite with a set-up and a seed.");
            }
            if (suite.access().protectedTables().isEmpty()) {
                throw new SetupException("Suite " + suite.name()
                        + " has no protected tables, so advise could not compare access. Name them in protected.");
            }
        }
        this.plan = Plan.of(settings);
        if (plan.variants().size() > 1 || settings.traffic().clients().size() > 1) {
            throw new SetupException(
                    "advise works on one variant at one number of clients. Give each setting a single value.");
        }
        Preflight.validate(plan);
        settings.servers().forEach(Servers::validate);
        this.given = candidates.stream().map(SourceFile::readUntouched).toList();
        this.maxTime = maxTime;
    }

    /**
     * Tries the candidates, writes the files and prints the outcome. After a signal or a fault, the files have the candidates
     * that were finished, if there are any.
     */
    public Advice run(PrintStream out) {
        AdviceFiles files = new AdviceFiles(plan.settings().output().out());
        Servers.sweep().forEach(out::println);
        Thread thread = Thread.currentThread();
        Sessions sessions = new Sessions();
        StopOnExit onExit = new StopOnExit(() -> {
            interrupted = true;
            System.err.println("permbench: " + INTERRUPTED);
            thread.interrupt();
            sessions.close();
        });
        try (onExit;
                sessions) {
            Advice advice = search(sessions, out);
            boolean complete = advice.failure().isEmpty();
            Thread.interrupted(); // It would close a file's channel.
            if (complete || !advice.kept().isEmpty() || !advice.rejected().isEmpty()) {
                files.write(advice, out);
            }
            if (!complete) {
                throw new SetupException(advice.failure());
            }
            return advice;
        }
    }

    /** What {@code dry-run} prints. */
    public String describe() {
        return "advise would seed " + plan.variants().get(0).suite().name() + ", and try candidates for: "
                + plan.steps().stream()
                        .flatMap(step -> step.subject().workloads().stream())
                        .map(Workload::name)
                        .distinct()
                        .collect(Collectors.joining(", "));
    }

    private Advice search(Sessions sessions, PrintStream out) {
        long start = System.nanoTime();
        Consumer<String> say = line -> out.println(
                "[" + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s] " + Figures.line(line));
        try (SeededSuite suite = new SeededSuite(plan, sessions)) {
            try {
                suite.seed(say);
                return search(suite, say);
            } catch (SetupException | DatabaseCopies.CopyFailure e) {
                throw new SetupException(explain(suite, e), e);
            }
        }
    }

    private Advice search(SeededSuite suite, Consumer<String> say) {
        try (CandidateSearch search = new CandidateSearch(suite, say)) {
            String failure = "";
            try {
                long deadline = System.nanoTime() + maxTime.toNanos();
                for (SourceFile file : given) {
                    search.tryGiven(file);
                }
                search.search(deadline);
                search.conclude();
            } catch (SetupException | DatabaseCopies.CopyFailure | InterruptedException e) {
                failure = explain(suite, e);
            }
            return search.advice(plan.variants().get(0).suite().name(), failure, conditions(suite.server()));
        }
    }

    private String explain(SeededSuite suite, Exception e) {
        if (interrupted || e instanceof InterruptedException) {
            return INTERRUPTED;
        }
        return Figures.sentence(suite.causeOfDeath().orElse(String.valueOf(e.getMessage())));
    }

    private String conditions(ServerInfo server) {
        Variant variant = plan.variants().get(0);
        return "Measured in slices on PostgreSQL " + server.version() + " (" + server.kind() + ", JIT "
                + (server.jit() ? "on" : "off")
                + "), at size " + variant.choice().size().key() + ", with "
                + Figures.count(plan.settings().traffic().clients().get(0), "client")
                + ", the " + variant.choice().protocol() + " protocol and the random seed " + plan.seed()
                + ". The intervals of each table hold together with 95%. The comparison of access is a sample, not a proof.";
    }
}
