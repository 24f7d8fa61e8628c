package org.permbench.result;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that pg_permissions' benchmark publishes: one round of pgbench, with p50, p95 and throughput. */
final class PublishedFormat {
    private PublishedFormat() {}

    static RunResult read(JsonNode root) {
        Heading heading = new Heading(
                text(root, "run_id"),
                root.hasNonNull("tag") ? root.path("tag").asText() : null,
                root.path("date").asText(""),
                root.path("environment").asText(""),
                root.path("host").asText(""),
                root.path("pg_version").asText(""),
                text(root, "design"),
                text(root, "scale"),
                root.path("shape").asText("default"),
                (int) required(root, "clients"),
                required(root, "duration_s"));
        List<SeedResult> seeds = new ArrayList<>();
        for (JsonNode seed : root.path("seeds")) {
            seeds.add(new SeedResult(
                    text(seed, "phase"),
                    1,
                    figure(seed, "seconds"),
                    figure(seed, "size_mb"),
                    List.of(),
                    Map.of(),
                    Map.of()));
        }
        List<StepResult> steps = new ArrayList<>();
        root.path("workloads").forEach(workload -> steps.add(step(workload, heading)));
        List<Digest> digests = root.path("checksums").properties().stream()
                .map(phase ->
                        new Digest(phase.getKey(), 1, null, phase.getValue().asText()))
                .toList();
        return new RunResult(
                heading,
                new VariantDescription(
                        "", 0, heading.runId(), null, null, heading.environment(), "simple", Map.of(), List.of()),
                new Conditions(
                        Map.of(),
                        heading.host(),
                        new Conditions.Server("Unix socket", "", "", Map.of()),
                        Map.of(),
                        "",
                        "",
                        0,
                        null,
                        null),
                new Gate(false, Gate.DEFAULT.threshold(), null),
                new RunState(true, null, List.of(), null, 1),
                seeds,
                steps,
                new Inspections(digests, List.of(), List.of()));
    }

    private static StepResult step(JsonNode workload, Heading heading) {
        Double p95 = figure(workload, "p95_ms");
        Double budget = figure(workload, "budget_ms");
        return new StepResult(
                new StepKey(text(workload, "name"), "", null, 1, heading.clients(), null, false),
                heading.durationS(),
                new Latency(figure(workload, "p50_ms"), p95, null, null, null, null, null),
                figure(workload, "tps"),
                Counts.NONE,
                new StepVerdict(budget, p95 == null ? Status.SKIPPED : Status.of(p95, budget), false, false),
                StepDetail.NONE);
    }

    private static String text(JsonNode node, String field) {
        if (!node.path(field).isTextual()) {
            throw new IllegalArgumentException(field + " is missing");
        }
        return node.path(field).asText();
    }

    private static double required(JsonNode node, String field) {
        Double value = figure(node, field);
        if (value == null) {
            throw new IllegalArgumentException(field + " is missing");
        }
        return value;
    }

    private static @Nullable Double figure(JsonNode node, String field) {
        if (!node.hasNonNull(field)) {
            return null;
        }
        if (!node.path(field).isNumber()) {
            throw new IllegalArgumentException(field + " is not a number");
        }
        return node.path(field).asDouble();
    }
}
