package org.permbench.run;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Passwords;
import org.permbench.input.PermbenchVersion;
import org.permbench.input.SourceFile;
import org.permbench.plan.Enforcement;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Variant;
import org.permbench.pooler.PoolerSpec;
import org.permbench.result.Conditions;
import org.permbench.result.Gate;
import org.permbench.result.Heading;
import org.permbench.result.VariantDescription;
import org.permbench.server.ServerInfo;
import org.permbench.server.ServerSpec;
import org.permbench.settings.InjectorSettings;
import org.permbench.settings.Settings;

/** The parts of a result that say what was measured, and under which conditions. The server is null until it starts. */
final class ResultHeader {
    private static final int LONGEST_ID = 200;

    private final Plan plan;
    private final Settings settings;
    private final Map<Variant, Optional<String>> unenforced = new ConcurrentHashMap<>();
    private final String invocation = UUID.randomUUID().toString();
    private final String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    private final String host = Machine.host();
    private final String version = PermbenchVersion.get();

    ResultHeader(Plan plan) {
        this.plan = plan;
        this.settings = plan.settings();
    }

    String banner() {
        return "permbench " + version + " on " + host + ", Java " + System.getProperty("java.version");
    }

    /** The published form, and then whatever else sets the variant apart. */
    String runId(Variant variant, @Nullable ServerInfo server) {
        ServerSpec spec = variant.choice().server();
        String major =
                server != null ? "pg" + server.major() : spec instanceof ServerSpec.Embedded ? spec.label() : "pg";
        List<String> parts = new ArrayList<>(List.of(
                major,
                environment(variant),
                variant.suite().name(),
                variant.choice().size().scale(),
                variant.choice().size().shape()));
        settings.output().tag().ifPresent(parts::add);
        variant.distinctions().stream()
                .filter(part ->
                        !part.equals(major) && !part.equals(variant.suite().name()))
                .forEach(part -> parts.add(part.replaceFirst("\\.sql$", "")));
        String id = parts.stream()
                .map(part -> part.replaceAll("[^A-Za-z0-9_.-]+", "_").replaceAll("^_+(?=.)", ""))
                .collect(Collectors.joining("-"));
        return id.substring(0, Math.min(id.length(), LONGEST_ID));
    }

    Heading heading(Variant variant, String runId, @Nullable ServerInfo server) {
        return new Heading(
                runId,
                settings.output().tag().orElse(null),
                date,
                environment(variant),
                host,
                server == null ? "" : server.version(),
                variant.suite().name(),
                variant.choice().size().scale(),
                variant.choice().size().shape(),
                plan.steps().stream()
                        .filter(step -> step.variant() == variant)
                        .mapToInt(Step::clients)
                        .findFirst()
                        .orElse(0),
                settings.traffic().duration().toMillis() / 1e3);
    }

    VariantDescription description(Variant variant, Set<String> installNotes) {
        Variant.Choice choice = variant.choice();
        Map<String, String> overrides = new TreeMap<>(settings.subjects().variables());
        overrides.replaceAll(Passwords::hide);
        return new VariantDescription(
                invocation,
                variant.position(),
                variant.label(),
                choice.impl().map(Variant.Sql::name).orElse(null),
                choice.patch().map(Variant.Sql::name).orElse(null),
                choice.server().label(),
                choice.protocol().toString(),
                overrides,
                Stream.concat(variant.suite().notes().stream(), installNotes.stream())
                        .toList());
    }

    Conditions conditions(Variant variant, @Nullable ServerInfo server) {
        Variant.Choice choice = variant.choice();
        List<SourceFile> replaced =
                choice.impl().isPresent() ? variant.suite().installation().engine() : List.of();
        Map<String, String> hashes = Stream.concat(
                        variant.suite().files().stream().filter(file -> !replaced.contains(file)),
                        Stream.concat(choice.impl().stream(), choice.patch().stream())
                                .flatMap(sql -> sql.files().stream()))
                .collect(Collectors.toMap(SourceFile::name, SourceFile::sha256, (first, second) -> first));
        Map<String, String> described = new TreeMap<>(settings.describe());
        plan.scope()
                .subjects()
                .ifPresent(names -> described.putIfAbsent("only", String.join(",", new TreeSet<>(names))));
        return new Conditions(
                described,
                host,
                server == null ? Conditions.Server.UNKNOWN : describe(server),
                hashes,
                version,
                System.getProperty("java.version", ""),
                plan.seed(),
                plan.pooler(variant).map(PoolerSpec::describe).orElse(null),
                settings.injectors().map(InjectorSettings::count).orElse(null));
    }

    Gate gate(Variant variant) {
        return new Gate(
                settings.gates().enforce(),
                settings.gates().threshold(),
                unenforced
                        .computeIfAbsent(variant, new Enforcement(plan)::whyNothingHolds)
                        .orElse(null));
    }

    private static Conditions.Server describe(ServerInfo server) {
        Map<String, String> settings = new TreeMap<>(server.settings());
        settings.replaceAll(Passwords::hide);
        if (server.cpus() > 0) {
            settings.put("container cpus", Double.toString(server.cpus()));
        }
        if (server.memoryBytes() > 0) {
            settings.put("container memory", (server.memoryBytes() >> 20) + "MB");
        }
        return new Conditions.Server(
                server.transport(), server.build(), server.jit() ? "on" : "off or not built in", settings);
    }

    private static String environment(Variant variant) {
        String given = System.getenv("BENCH_ENVIRONMENT");
        return variant.choice().server() instanceof ServerSpec.Container || "docker".equals(given) ? "docker" : "local";
    }
}
