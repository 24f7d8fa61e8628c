package org.permbench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.plan.Step;
import org.permbench.plan.Variant;
import org.permbench.result.AccessSurvey;
import org.permbench.result.Digest;
import org.permbench.result.FailedProbe;
import org.permbench.result.Inspections;
import org.permbench.result.QueryPlan;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.result.RunState;
import org.permbench.result.SeedResult;
import org.permbench.result.StepResult;
import org.permbench.server.ServerInfo;

/** What one variant has given so far, and its result file. */
final class ResultDraft {
    final List<SeedResult> seeds = new ArrayList<>();
    final List<StepResult> steps = new ArrayList<>();
    final List<Digest> digests = new ArrayList<>();
    final List<FailedProbe> failedProbes = new ArrayList<>();
    final List<QueryPlan> plans = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();
    final Set<String> warnings = new LinkedHashSet<>();
    final List<AccessSurvey> surveys = new ArrayList<>();
    final Set<String> withoutRls = new LinkedHashSet<>();

    private final Variant variant;
    private final ResultHeader header;
    private final OutputFolder folder;
    private @Nullable ServerInfo server;
    private @Nullable String runId;
    private RunState.@Nullable Failure failure;
    private @Nullable String gatlingReport;
    private boolean finished;
    private long transactions;
    private long samples;

    ResultDraft(Variant variant, ResultHeader header, OutputFolder folder) {
        this.variant = variant;
        this.header = header;
        this.folder = folder;
        warnings.addAll(variant.budgets().warnings(variant.suite()));
    }

    void started(ServerInfo info) {
        server = info;
    }

    /** Gatling took {@code taken} of a window's {@code all} transactions. */
    void sampled(long taken, long all) {
        samples += taken;
        transactions += all;
    }

    void factsAfterSteps(Map<String, String> facts) {
        seeds.set(seeds.size() - 1, seeds.get(seeds.size() - 1).withFactsAfterSteps(facts));
    }

    /** Only the first failure counts: the others follow from it. */
    void fail(String message, boolean setup) {
        if (failure == null && !finished) {
            failure = new RunState.Failure(message, setup);
        }
    }

    boolean failed() {
        return failure != null;
    }

    /** The variant has no task left. */
    void finish() {
        finished = true;
    }

    void linkTo(@Nullable String gatlingIndex) {
        gatlingReport = gatlingIndex;
    }

    /** The result as it stands. Its id is the one on disk, once there is a file. */
    RunResult result() {
        return result(runId == null ? header.runId(variant, server) : runId);
    }

    private RunResult result(String id) {
        return new RunResult(
                header.heading(variant, id, server),
                header.description(variant, notes),
                header.conditions(variant, server),
                header.gate(variant),
                new RunState(
                        finished && failure == null,
                        failure,
                        List.copyOf(warnings),
                        gatlingReport,
                        transactions == 0 ? 1 : (double) samples / transactions),
                seeds,
                steps,
                new Inspections(digests, failedProbes, plans, surveys, List.copyOf(withoutRls)));
    }

    /** Reserves a file for the transactions of one window. */
    Path claimLog(Step step) {
        return folder.claimFile(
                header.runId(variant, server) + "-" + step.subject().name().replaceAll("[^A-Za-z0-9_.-]+", "_") + "-c"
                        + step.clients(),
                ".log");
    }

    void save() {
        if (runId == null) {
            runId = folder.claimRunId(header.runId(variant, server), this::result);
        } else {
            ResultFiles.write(folder.path(), result());
        }
    }
}
