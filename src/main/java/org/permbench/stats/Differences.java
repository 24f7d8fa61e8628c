package org.permbench.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.Conditions;
import org.permbench.result.RunResult;

/** Says where two runs from different invocations were not measured alike. */
final class Differences {
    private static final List<String> SETTINGS =
            List.of("warmup", "transactions", "draw", "diagnose", "cpus", "memory");

    private static final int MOST_FILES = 20;

    private Differences() {}

    static Optional<String> warning(Pairing pairing, boolean nothingInCommon) {
        if (pairing.paired()) {
            return Optional.empty();
        }
        if (nothingInCommon) {
            return Optional.of(pairing.text() + ": not compared, as they share no measured workload at equal clients"
                    + " and rate (" + loads(pairing.candidate()) + " against " + loads(pairing.reference()) + ").");
        }
        Map<String, String> ours = conditions(pairing.candidate().result());
        Map<String, String> theirs = conditions(pairing.reference().result());
        boolean bothOurs = Stream.of(pairing.candidate(), pairing.reference())
                .noneMatch(run -> run.result().conditions().permbenchVersion().isEmpty());
        Set<String> names = new LinkedHashSet<>(ours.keySet());
        names.addAll(theirs.keySet());
        List<String> differences = new ArrayList<>();
        for (String name : names) {
            String a = ours.getOrDefault(name, bothOurs ? "unset" : "");
            String b = theirs.getOrDefault(name, bothOurs ? "unset" : "");
            if (!a.isEmpty() && !b.isEmpty() && !a.equals(b)) {
                differences.add(name + " (" + a + " against " + b + ")");
            }
        }
        files(pairing.candidate().result(), pairing.reference().result()).ifPresent(differences::add);
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(pairing.text() + ": the conditions differ in " + String.join("; ", differences) + ".");
    }

    /** A file that has only moved is no difference, and neither are the engine and the patch that are being compared. */
    private static Optional<String> files(RunResult ours, RunResult theirs) {
        if (!ours.heading().design().equals(theirs.heading().design())
                || ours.conditions().fileHashes().isEmpty()
                || theirs.conditions().fileHashes().isEmpty()) {
            return Optional.empty();
        }
        List<String> names = Stream.concat(filesOnlyIn(ours, theirs), filesOnlyIn(theirs, ours))
                .filter(name -> Stream.of(
                                ours.variant().impl(),
                                ours.variant().patch(),
                                theirs.variant().impl(),
                                theirs.variant().patch())
                        .noneMatch(subject -> subject != null && ("/" + name + "/").contains("/" + subject + "/")))
                .distinct()
                .sorted()
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of((names.size() == 1 ? "the file " : "the files ")
                        + String.join(", ", names.subList(0, Math.min(MOST_FILES, names.size())))
                        + (names.size() > MOST_FILES ? " and " + (names.size() - MOST_FILES) + " more" : ""));
    }

    private static Stream<String> filesOnlyIn(RunResult result, RunResult other) {
        return result.conditions().fileHashes().entrySet().stream()
                .filter(file -> !other.conditions().fileHashes().containsValue(file.getValue()))
                .map(Map.Entry::getKey);
    }

    private static String loads(VariantRun run) {
        String loads = run.series().stream()
                .map(series -> series.load().pressure())
                .distinct()
                .limit(4)
                .collect(Collectors.joining("; "));
        return loads.isEmpty() ? "no step" : loads;
    }

    private static Map<String, String> conditions(RunResult result) {
        Conditions conditions = result.conditions();
        Map<String, String> all = new LinkedHashMap<>();
        all.put("design", result.heading().design());
        all.put("host", result.heading().host());
        all.put("PostgreSQL", result.heading().pgVersion());
        all.put("server", result.variant().server());
        all.put("transport", conditions.server().transport());
        all.put("pooler", Objects.requireNonNullElse(conditions.pooler(), "none"));
        all.put("injectors", Objects.toString(conditions.injectors(), "none"));
        all.put("protocol", result.variant().protocol());
        all.put("JIT", conditions.server().jit());
        all.put("duration", result.heading().durationS() + " s");
        all.put(
                "harness",
                conditions.permbenchVersion().isEmpty() ? "pgbench" : "permbench " + conditions.permbenchVersion());
        all.put("Java", conditions.javaVersion());
        SETTINGS.stream()
                .filter(conditions.settings()::containsKey)
                .forEach(name -> all.put(name, conditions.settings().getOrDefault(name, "")));
        conditions.server().serverSettings().forEach((name, value) -> all.put("set." + name, value));
        return all;
    }
}
