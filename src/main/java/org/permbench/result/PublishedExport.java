package org.permbench.result;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;

/** Writes results in the format that pg_permissions' site reads: a whole benchmark, with one figure for each workload. */
public final class PublishedExport {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private PublishedExport() {}

    /** Writes {@code <run_id>.json} for each result, or none if any cannot be published. Returns the files. */
    public static List<Path> write(Path folder, List<RunResult> results) {
        Map<String, ObjectNode> files = new LinkedHashMap<>();
        for (RunResult result : results) {
            refusal(result).ifPresent(why -> {
                throw new SetupException(result.heading().runId() + " cannot be published: " + why);
            });
            String id = runId(result);
            if (files.put(id, json(result, id)) != null) {
                throw new SetupException("Two results would both be published as " + id
                        + ". Name only one of them, or give their runs different tags.");
            }
            Path file = folder.resolve(id + ".json");
            if (Files.exists(file)
                    && !ResultFiles.read(file)
                            .get(0)
                            .conditions()
                            .permbenchVersion()
                            .isEmpty()) {
                throw new SetupException(
                        file + " is a full result, which publishing would overwrite. Choose another folder.");
            }
        }
        files.forEach((id, json) -> AtomicFile.write(folder.resolve(id + ".json"), json.toPrettyString() + "\n"));
        return files.keySet().stream().map(id -> folder.resolve(id + ".json")).toList();
    }

    private static Optional<String> refusal(RunResult result) {
        Map<String, String> settings = result.conditions().settings();
        if (settings.containsKey("only")) {
            return Optional.of(
                    "it ran only some of the workloads, and the format would pass it off as whole. Run BenchmarkSimulation without only.");
        }
        if (!result.state().complete()) {
            return Optional.of("it is incomplete. Repeat the run.");
        }
        if (!result.variant().variables().isEmpty()) {
            return Optional.of(
                    "var." + result.variant().variables().keySet().iterator().next()
                            + " changed its data, which the format cannot say.");
        }
        if (!result.inspections().digests().stream().allMatch(Digest::matches)
                || result.inspections().failedProbes().stream().anyMatch(probe -> !probe.warnOnly())) {
            return Optional.of("a checksum or a probe failed, which the format cannot say.");
        }
        if (settings.containsKey("transactions") || steps(result).isEmpty()) {
            return Optional.of("the format holds closed loops of a fixed duration. Run without rate and transactions.");
        }
        return Optional.empty();
    }

    /** The steps at the run's first number of clients, by workload. */
    private static Map<String, List<StepResult>> steps(RunResult result) {
        return result.workloads().stream()
                .filter(step -> step.key().mix() == null
                        && step.key().rate() == null
                        && step.key().clients() == result.heading().clients())
                .collect(Collectors.groupingBy(step -> step.key().name(), LinkedHashMap::new, Collectors.toList()));
    }

    /** The tag says which engine was measured: {@code permbench} for the bundled one, and otherwise the name of {@code impl}. */
    private static Optional<String> tag(RunResult result) {
        VariantDescription variant = result.variant();
        boolean ours = !result.conditions().permbenchVersion().isEmpty();
        String tag = Stream.of(
                        !ours
                                ? null
                                : variant.impl() == null
                                        ? "permbench"
                                        : variant.impl().replaceFirst("\\.sql$", ""),
                        variant.patch() == null ? null : variant.patch().replaceFirst("\\.sql$", ""),
                        variant.protocol().equals("simple") ? null : variant.protocol(),
                        result.conditions().pooler() == null ? null : "pooled",
                        result.heading().tag())
                .filter(Objects::nonNull)
                .map(part -> part.replaceAll("[^A-Za-z0-9_.-]+", "_"))
                .collect(Collectors.joining("-"));
        return Optional.of(tag).filter(text -> !text.isEmpty());
    }

    private static String runId(RunResult result) {
        Heading heading = result.heading();
        String id = String.join(
                "-",
                "pg" + heading.pgVersion().replaceFirst("\\D.*", ""),
                heading.environment(),
                heading.design(),
                heading.scale(),
                heading.shape());
        return id.replaceAll("[^A-Za-z0-9_.-]+", "_")
                + tag(result).map(tag -> "-" + tag).orElse("");
    }

    private static ObjectNode json(RunResult result, String id) {
        Heading heading = result.heading();
        ObjectNode root = MAPPER.createObjectNode().put("run_id", id);
        tag(result).ifPresent(tag -> root.put("tag", tag));
        root.put("date", heading.date())
                .put("environment", heading.environment())
                .put("host", heading.host())
                .put("pg_version", heading.pgVersion())
                .put("design", heading.design())
                .put("scale", heading.scale())
                .put("shape", heading.shape())
                .put("clients", heading.clients())
                .put(
                        "duration_s",
                        new BigDecimal(BigDecimal.valueOf(heading.durationS())
                                .stripTrailingZeros()
                                .toPlainString()));
        ArrayNode workloads = root.putArray("workloads");
        steps(result).forEach((name, rounds) -> {
            List<StepResult> sound =
                    rounds.stream().anyMatch(step -> step.verdict().status().compareTo(Status.OVER) > 0)
                            ? List.of()
                            : rounds;
            workloads
                    .addObject()
                    .put("name", name)
                    .put("p50_ms", median(sound, step -> step.latency().p50Ms()))
                    .put("p95_ms", median(sound, step -> step.latency().p95Ms()))
                    .put("tps", median(sound, StepResult::tps))
                    .put("budget_ms", rounds.get(0).verdict().budgetMs());
        });
        ArrayNode seeds = root.putArray("seeds");
        result.seeds().stream()
                .collect(Collectors.groupingBy(SeedResult::phase, LinkedHashMap::new, Collectors.toList()))
                .forEach((phase, rounds) -> seeds.addObject()
                        .put("phase", phase)
                        .put("seconds", median(rounds, SeedResult::seconds))
                        .put("size_mb", median(rounds, SeedResult::sizeMb)));
        result.checksums().forEach(root.putObject("checksums")::put);
        return root;
    }

    private static <T> @Nullable Double median(List<T> rounds, Function<T, @Nullable Double> figure) {
        return Decimals.threeOrNull(Median.of(rounds, figure));
    }
}
