package org.permbench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.permbench.result.Digest;
import org.permbench.result.FailedProbe;
import org.permbench.result.Gate;
import org.permbench.result.Problem;
import org.permbench.result.QueryPlan;
import org.permbench.result.RunResult;
import org.permbench.result.RunState;
import org.permbench.result.SampleRun;
import org.permbench.result.SeedResult;
import org.permbench.result.Status;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;

/** Made-up sets of results, from small to as large as a report gets. */
final class Studies {
    static final String HOSTILE = "</script><b>|=1";
    private static final List<String> WORKLOADS = List.of(("rbac_check rbac_select_page rbac_select_count share_check"
                    + " share_select_page share_select_count parents_proj_select_page parents_proj_select_count"
                    + " parents_select_page parents_select_count write_share write_nest_team write_move_folder nest_check")
            .split(" "));

    private Studies() {}

    /** Two variants of three rounds, with one of everything that a report can say. */
    static List<RunResult> everything() {
        List<RunResult> results = new ArrayList<>();
        for (String label : List.of("old.sql", "new.sql")) {
            boolean old = results.isEmpty();
            SampleRun run = new SampleRun(label)
                    .in("first", results.size())
                    .tag("nightly")
                    .note("Writes are rolled back.");
            for (int round = 1; round <= 3; round++) {
                double noise = 1 + (old ? 0.002 : -0.002) * round;
                for (int clients : new int[] {1, 4, 16}) {
                    double p50 = noise * (0.2 + 0.003 * clients * clients);
                    run.add(SampleRun.detailed(SampleRun.key("rbac_check", round, clients), p50, 1.0));
                }
                String[] disturbed = round == 2 && !old ? new String[] {"CPU steal of 9%"} : new String[0];
                run.add(SampleRun.detailed(
                        SampleRun.key("page", round, 4), noise * (old ? 1200 : 1800), 2500.5, disturbed));
                run.add(SampleRun.detailed(new StepKey("read", "rbac", "mixed", round, 4, 1500.0, false), noise, null));
                run.add(SampleRun.detailed(new StepKey("share", "rbac", null, round, 4, 2000.0, true), 0.5, 2.0));
                run.add(SampleRun.detailed(new StepKey("share", "rbac", null, round, 4, 4000.0, true), 5, 2.0));
                run.add(seed("rbac", round, 1.5, Map.of("relpages", "12")));
                run.add(new Digest("rbac", round, "8d25a1e0".repeat(4), "8d25a1e0".repeat(4)));
            }
            results.add(run.add(plan("page"))
                    .state(new RunState(
                            true, null, List.of("Another run uses this machine."), "gatling/index.html", 0.125))
                    .build());
        }
        return results;
    }

    /** Designs side by side at several scales, on 14 workloads. */
    static List<RunResult> matrix(List<String> designs, List<String> scales, int rounds) {
        Random random = new Random(1);
        List<RunResult> results = new ArrayList<>();
        for (String scale : scales) {
            for (String design : designs) {
                SampleRun run = new SampleRun(design)
                        .in("first", results.size())
                        .scale(scale)
                        .gate(new Gate(false, 0.05, null));
                for (String workload : WORKLOADS) {
                    double base = 0.1 * (1 + workload.length() % 7) * (1 + scales.indexOf(scale));
                    double p50 = base * Math.exp(Math.max(0, 0.15 * designs.size() * random.nextGaussian()));
                    for (int round = 1; round <= rounds; round++) {
                        double noisy = p50 * Math.exp(0.015 * random.nextGaussian());
                        run.add(SampleRun.detailed(SampleRun.key(workload, round, 4), noisy, Math.ceil(6 * base)));
                    }
                    run.add(plan(workload));
                }
                double size = 0;
                for (String phase : List.of("rbac", "sharing", "parents_proj", "parents", "nesting")) {
                    size += 20 * random.nextDouble();
                    run.add(seed(phase, 1, size, Map.of()));
                    run.add(new Digest(phase, 1, "577076ec".repeat(4), "577076ec".repeat(4)));
                }
                results.add(run.build());
            }
        }
        return results;
    }

    /** Twelve workloads at nine client counts. */
    static List<RunResult> sweep() {
        SampleRun run = new SampleRun("d");
        for (String workload : WORKLOADS.subList(0, 12)) {
            for (int clients = 1; clients <= 256; clients *= 2) {
                double p50 = 0.015 * workload.length() * Math.pow(1 + clients / 6.0, 1.1);
                run.add(SampleRun.detailed(SampleRun.key(workload, 1, clients), p50, 3.0));
            }
        }
        return List.of(run.build());
    }

    /** Two variants with the given text wherever a user can put one. */
    static List<RunResult> named(String text) {
        List<RunResult> results = new ArrayList<>();
        for (int position = 0; position < 2; position++) {
            StepVerdict error = new StepVerdict(null, Status.ERROR, true, true);
            results.add(new SampleRun(text + position)
                    .in("first", position)
                    .tag(text)
                    .scale(text)
                    .host(text)
                    .note(text)
                    .add(SampleRun.detailed(SampleRun.key(text, 1, 1), 1, 1.0, text))
                    .add(SampleRun.detailed(SampleRun.key(text, 1, 2), 1, 1.0))
                    .add(StepResult.unmeasured(SampleRun.key(text, 1, 3), error, List.of(new Problem(text, 2))))
                    .add(seed(text, 1, 1, Map.of(text, text)))
                    .add(new Digest(text, 1, "a", "b"))
                    .add(new FailedProbe(text, text, text, text, false))
                    .add(new QueryPlan(text, text, text, text, List.of(text), List.of(text)))
                    .state(new RunState(
                            false, new RunState.Failure(text, false), List.of(text), "javascript:" + text, 1))
                    .build());
        }
        return results;
    }

    private static SeedResult seed(String phase, int round, double sizeMb, Map<String, String> facts) {
        List<SeedResult.TableSize> tables =
                List.of(new SeedResult.TableSize("public.documents", (long) (sizeMb * 1048576), 10_000));
        return new SeedResult(phase, round, sizeMb / 4, sizeMb, tables, facts, facts);
    }

    private static QueryPlan plan(String workload) {
        return new QueryPlan(
                workload,
                "rbac",
                "select count(*) from documents",
                "Aggregate\n  ->  Seq Scan on documents\n        Filter: allowed(id)",
                List.of("allowed() is called for each row."),
                List.of("Statements inside functions are not shown."));
    }
}
