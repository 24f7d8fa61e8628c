package org.permbench.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Builds made-up results for tests, the same every time. */
public final class SampleRun {
    private final String label;
    private final List<StepResult> steps = new ArrayList<>();
    private final List<SeedResult> seeds = new ArrayList<>();
    private final List<Digest> digests = new ArrayList<>();
    private final List<FailedProbe> probes = new ArrayList<>();
    private final List<QueryPlan> plans = new ArrayList<>();
    private String invocation = "first";
    private int position;
    private String scale = "small";
    private String host = "Test CPU, 4 cores, 8 GB";
    private @Nullable String tag;
    private Map<String, String> variables = Map.of();
    private List<String> notes = List.of();
    private Gate gate = Gate.DEFAULT;
    private RunState state = new RunState(true, null, List.of(), "gatling/index.html", 1);

    public SampleRun(String label) {
        this.label = label;
    }

    public SampleRun in(String newInvocation, int newPosition) {
        invocation = newInvocation;
        position = newPosition;
        return this;
    }

    public SampleRun scale(String value) {
        scale = value;
        return this;
    }

    public SampleRun host(String value) {
        host = value;
        return this;
    }

    public SampleRun tag(String value) {
        tag = value;
        return this;
    }

    public SampleRun variable(String name, String value) {
        variables = Map.of(name, value);
        return this;
    }

    public SampleRun note(String value) {
        notes = List.of(value);
        return this;
    }

    public SampleRun gate(Gate value) {
        gate = value;
        return this;
    }

    public SampleRun state(RunState value) {
        state = value;
        return this;
    }

    public SampleRun add(StepResult step) {
        steps.add(step);
        return this;
    }

    public SampleRun add(SeedResult seed) {
        seeds.add(seed);
        return this;
    }

    public SampleRun add(Digest digest) {
        digests.add(digest);
        return this;
    }

    public SampleRun add(FailedProbe probe) {
        probes.add(probe);
        return this;
    }

    public SampleRun add(QueryPlan plan) {
        plans.add(plan);
        return this;
    }

    /** A workload at 4 clients with a budget of 10 ms, and these medians in its rounds. */
    public SampleRun rounds(String workload, double... p50Ms) {
        for (int i = 0; i < p50Ms.length; i++) {
            add(plain(key(workload, i + 1, 4), p50Ms[i], 10.0));
        }
        return this;
    }

    public static StepKey key(String workload, int round, int clients) {
        return new StepKey(workload, "rbac", null, round, clients, null, false);
    }

    /** A step of ten seconds whose p95 is twice its p50, with no histogram. */
    public static StepResult plain(StepKey key, double p50Ms, @Nullable Double budgetMs) {
        Latency latency = new Latency(p50Ms, 2 * p50Ms, 3 * p50Ms, p50Ms, p50Ms / 2, 4 * p50Ms, null);
        Counts counts = new Counts(Math.round(key.clients() * 10_000 / p50Ms), 0, 0, 0, 0);
        StepVerdict verdict = StepVerdict.of(latency, counts, budgetMs, !key.trial() && key.clients() <= 4, true);
        return StepResult.measured(key, 10, latency, counts, verdict, StepDetail.NONE);
    }

    /** A step of ten seconds with log-normal latencies, a timeline and a diagnosis. */
    public static StepResult detailed(StepKey key, double p50Ms, @Nullable Double budgetMs, String... disturbed) {
        Random random = new Random(key.round() + Math.round(p50Ms * 1000));
        Histogram nanos = new Histogram(3);
        for (int i = 0; i < 500; i++) {
            nanos.recordValueWithCount(Math.round(p50Ms * 1e6 * StrictMath.exp(0.3 * random.nextGaussian())), 40);
        }
        Latency latency = Latency.of(nanos);
        double tps = key.rate() == null ? key.clients() * 1000 / p50Ms : key.rate();
        List<StepDetail.Second> timeline = IntStream.range(0, 10)
                .mapToObj(second -> new StepDetail.Second(
                        second,
                        Math.round(tps * (0.97 + 0.06 * random.nextDouble())),
                        0,
                        p50Ms,
                        p50Ms * (1.5 + 0.2 * random.nextDouble())))
                .toList();
        double locks = Math.min(0.7, key.clients() / 100.0);
        Diagnosis diagnosis = new Diagnosis(
                Math.round(100 * (0.8 - locks)) + "% of the time on CPU",
                List.of(
                        new Diagnosis.Wait("CPU", 0.8 - locks),
                        new Diagnosis.Wait("Client:ClientRead", 0.2),
                        new Diagnosis.Wait("Lock:transactionid", locks)),
                List.of(new Diagnosis.ServerStatement("select allowed($1)", true, 20_000, 812.5, 20_000, 90_000, 3)),
                new Diagnosis.Usage(0.6, 4, 0.0, null),
                List.of(),
                List.of(disturbed));
        StepDetail detail = new StepDetail(
                key.rate() == null ? null : new StepDetail.OpenLoop(0.2, 0.3, 0.4, 0.01, 0.05, 2, 7, null),
                timeline,
                List.of(new StepDetail.StatementLatency(3, "select count(*) from documents", 20_000, p50Ms * 0.8)),
                List.of(),
                diagnosis,
                null);
        Counts counts = new Counts(Math.round(tps * 10), 0, 0, 0, 0);
        StepVerdict verdict = StepVerdict.of(latency, counts, budgetMs, !key.trial() && key.clients() <= 4, true);
        return StepResult.measured(key, 10, latency, counts, verdict, detail);
    }

    public RunResult build() {
        String runId = ("pg18-local-" + label + "-" + scale + "-default").replaceAll("[^\\w.-]", "_");
        Conditions.Server server =
                new Conditions.Server("TCP on loopback", "PostgreSQL 18.6 on x86_64", "off", Map.of("fsync", "off"));
        return new RunResult(
                new Heading(runId, tag, "2026-01-02T03:04:05Z", "local", host, "18.6", "d", scale, "default", 4, 10),
                new VariantDescription(invocation, position, label, null, null, "embedded", "simple", variables, notes),
                new Conditions(
                        Map.of("duration", "10s", "warmup", "2s"),
                        host,
                        server,
                        Map.of("engine.sql", "9f86d081884c7d65"),
                        "0.1.0",
                        "17.0.9",
                        42,
                        null,
                        null),
                gate,
                state,
                seeds,
                steps,
                new Inspections(digests, probes, plans));
    }
}
