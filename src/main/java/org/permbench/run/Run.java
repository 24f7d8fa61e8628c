package org.permbench.run;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.calibrate.Calibration;
import org.permbench.cleanup.StopOnExit;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.injector.Injectors;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Variant;
import org.permbench.report.Reports;
import org.permbench.result.AtomicFile;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.seed.Preflight;
import org.permbench.server.Servers;
import org.permbench.suite.Feeder;
import org.permbench.verdict.RunVerdict;

/** One run of a plan, in three parts: the constructor refuses bad usage, {@link #execute} measures, {@link #report} ends. */
public final class Run {
    private static final String CALIBRATION_FILE = "calibration.md";
    private static final List<String> REPORTS =
            List.of("index.html", "summary.md", "junit.xml", "results.csv", "comparisons.csv", CALIBRATION_FILE);

    private final Plan plan;
    private final PrintStream out;
    private final List<RunResult> baseline;
    private final Optional<Calibration> calibration;
    private final OutputFolder folder;
    private final Map<Variant, ResultDraft> drafts = new LinkedHashMap<>();
    private @Nullable PlanRunner running;

    /** Checks all that can be checked without a server, creates the output folder, and prints the plan. */
    public Run(Plan plan, PrintStream out) {
        this.plan = plan;
        this.out = out;
        Preflight.validate(plan);
        plan.settings().servers().forEach(Servers::validate);
        plan.variants()
                .forEach(variant -> plan.pooler(variant)
                        .ifPresent(pooler ->
                                pooler.validate(variant.choice().protocol().prepares())));
        plan.settings().injectors().ifPresent(Injectors::validate);
        this.baseline = plan.settings().gates().baselines().isEmpty()
                ? List.of()
                : ResultFiles.read(plan.settings().gates().baselines());
        this.calibration = plan.settings().calibrate() ? Optional.of(new Calibration()) : Optional.empty();
        this.folder = new OutputFolder(plan.settings().output().out());
        ResultHeader header = new ResultHeader(plan);
        plan.variants().forEach(variant -> drafts.put(variant, new ResultDraft(variant, header, folder)));
        out.println(header.banner());
        plan.describe().forEach(out::println);
        ResultFiles.warnings(plan.settings().gates().baselines()).forEach(out::println);
        Servers.sweep().forEach(out::println);
    }

    /** What {@code dry-run} does: the checks that need no server, and the plan. */
    public static void dryRun(Plan plan, PrintStream out) {
        Preflight.validate(plan);
        plan.describe().forEach(out::println);
        Stream.concat(
                        plan.variants().stream()
                                .flatMap(variant -> variant.budgets().warnings(variant.suite()).stream()),
                        plan.steps().stream().flatMap(Run::unusedColumns))
                .distinct()
                .forEach(warning -> out.println("Warning: " + warning));
        plan.settings().injectors().flatMap(Injectors::manifest).ifPresent(out::println);
    }

    /** A query's columns are known only to the server. */
    private static Stream<String> unusedColumns(Step step) {
        return step.subject().workloads().stream()
                .flatMap(workload -> step.kind() != Step.Kind.JOURNEY
                                && workload.feeder().orElse(null) instanceof Feeder.Rows rows
                        ? new Job(
                                        workload.name(),
                                        workload.script(),
                                        workload.verify().orElse(null),
                                        workload.answer(),
                                        Feed.ofText(rows.columns(), rows.rows().subList(0, 1)),
                                        Stream.concat(step.variant().variables().keySet().stream(), Stream.of("role"))
                                                .collect(Collectors.toSet()),
                                        step.variant().choice().protocol())
                                .unusedColumns().stream()
                        : Stream.empty());
    }

    /** Reserves a new subfolder of the output folder. */
    public Path claimFolder(String name) {
        return folder.claimFolder(name);
    }

    /** Runs every task on this thread. A signal to the JVM ends it early, with the finished steps saved. */
    public RunVerdict execute(Driver driver) {
        Progress progress = new Progress(plan, out);
        PlanRunner runner = new PlanRunner(plan, drafts, calibration, driver, progress);
        StopOnExit onExit = new StopOnExit(() -> runner.interrupt("The run was interrupted."));
        try (onExit;
                progress) {
            setRunning(runner);
            runner.run();
            setRunning(null);
            return Reports.judge(results(), baseline, plan.settings().gates().threshold());
        }
    }

    /**
     * Writes the result files for the last time, and the reports; prints the closing table and where all of it is.
     *
     * @param gatlingReport its {@code index.html}, within the output folder, if Gatling wrote one
     * @return the exit code
     */
    public int report(Optional<Path> gatlingReport) {
        Optional<Path> gatling = gatlingReport.filter(Files::exists);
        drafts.values()
                .forEach(draft -> draft.linkTo(gatling.map(index ->
                                folder.path().relativize(index).toString().replace('\\', '/'))
                        .orElse(null)));
        RunVerdict outcome =
                Reports.judge(results(), baseline, plan.settings().gates().threshold());
        out.println();
        out.println(outcome.console().stripTrailing());
        calibration.ifPresent(present -> out.println("\n" + present.table()));
        try {
            drafts.values().forEach(ResultDraft::save);
            folder.setAside(REPORTS);
            Reports.write(
                    folder.path(), results(), baseline, plan.settings().gates().threshold());
            calibration.ifPresent(
                    present -> AtomicFile.write(folder.path().resolve(CALIBRATION_FILE), present.table()));
        } catch (SetupException e) {
            out.println(e.getMessage());
            return 2;
        }
        out.println();
        out.println("Report:  " + folder.path().resolve("index.html"));
        out.println("Summary: " + folder.path().resolve("summary.md"));
        List<RunResult> results = results();
        out.println("Results: "
                + folder.path()
                        .resolve(results.size() == 1 ? results.get(0).heading().runId() + ".json" : "*.json"));
        gatling.ifPresent(index -> out.println("Gatling: " + index));
        return outcome.exitCode();
    }

    /** Ends {@link #execute} early, if it is under way. Any thread may call it. */
    public synchronized void interrupt(String why) {
        if (running != null) {
            running.interrupt(why);
        }
    }

    private synchronized void setRunning(@Nullable PlanRunner runner) {
        running = runner;
    }

    private List<RunResult> results() {
        return drafts.values().stream().map(ResultDraft::result).toList();
    }
}
