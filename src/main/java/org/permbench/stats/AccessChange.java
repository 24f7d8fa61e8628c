package org.permbench.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.permbench.input.Words;
import org.permbench.result.AccessSurvey;

/**
 * What the surveys say of two runs that differ by {@code patch} or by {@code impl}.
 *
 * @param difference the largest, and how many there are; empty if the two grant the same
 * @param doubt why they could not be compared in full
 */
public record AccessChange(
        VariantRun candidate, VariantRun reference, Optional<String> difference, Optional<String> doubt) {
    /**
     * Each run against the first of its suite and size that has its engine and another patch, and against the first
     * that has its patch and another engine.
     */
    public static List<AccessChange> among(List<VariantRun> runs) {
        List<AccessChange> changes = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            VariantRun run = runs.get(i);
            List<VariantRun> earlier = runs.subList(0, i).stream()
                    .filter(other -> sameData(run, other))
                    .toList();
            Stream.of(
                            earlier.stream()
                                    .filter(other -> sameImpl(run, other) && !samePatch(run, other))
                                    .findFirst(),
                            earlier.stream()
                                    .filter(other -> !sameImpl(run, other) && samePatch(run, other))
                                    .findFirst())
                    .flatMap(Optional::stream)
                    .forEach(reference -> of(run, reference).ifPresent(changes::add));
        }
        return changes;
    }

    /** Empty if the two have no surveyed phase in common. */
    static Optional<AccessChange> of(VariantRun candidate, VariantRun reference) {
        Map<String, AccessComparison> byPhase = new LinkedHashMap<>();
        for (AccessSurvey ours : candidate.result().inspections().surveys()) {
            reference.result().inspections().surveys().stream()
                    .filter(theirs -> theirs.phase().equals(ours.phase()))
                    .findFirst()
                    .ifPresent(theirs -> byPhase.put(ours.phase(), AccessComparison.of(ours, theirs)));
        }
        int count = byPhase.values().stream()
                .mapToInt(comparison -> comparison.differences().size())
                .sum();
        Optional<String> difference = byPhase.entrySet().stream()
                .filter(phase -> !phase.getValue().same())
                .findFirst()
                .map(phase -> "in phase " + phase.getKey() + ", "
                        + phase.getValue().differences().get(0).text()
                        + (count == 1 ? "" : " (the largest of " + count + " differences)"));
        return byPhase.isEmpty()
                ? Optional.empty()
                : Optional.of(new AccessChange(
                        candidate,
                        reference,
                        difference,
                        byPhase.values().stream()
                                .flatMap(comparison -> comparison.doubt().stream())
                                .findFirst()));
    }

    /** Whether a patch changed what is granted, so that being faster than the reference means nothing. */
    static boolean voids(Pairing pairing) {
        VariantRun candidate = pairing.candidate();
        VariantRun reference = pairing.reference();
        return !pairing.baseline()
                && sameData(candidate, reference)
                && !samePatch(candidate, reference)
                && of(candidate, reference).filter(AccessChange::fails).isPresent();
    }

    public boolean fails() {
        return difference.isPresent()
                && sameImpl(candidate, reference)
                && !Words.flag(candidate.result().conditions().settings().getOrDefault("allow-access-change", "false"));
    }

    /** The difference as a sentence. */
    public Optional<String> message() {
        return difference.map(
                text -> candidate.name() + " does not grant the same as " + reference.label() + ": " + text + ".");
    }

    /** A difference that does not fail the run, and a comparison that fell short. */
    public List<String> warnings() {
        return Stream.of(
                        message().filter(text -> !fails()),
                        doubt.map(text -> "The access of " + candidate.name() + " and " + reference.label()
                                + " could not be compared in full: " + text
                                + ". Seeds that give the same ids and rows every time allow that."))
                .flatMap(Optional::stream)
                .toList();
    }

    private static boolean sameData(VariantRun a, VariantRun b) {
        return a.size().equals(b.size())
                && a.result().heading().design().equals(b.result().heading().design())
                && a.result().variant().variables().equals(b.result().variant().variables());
    }

    private static boolean sameImpl(VariantRun a, VariantRun b) {
        return Objects.equals(a.result().variant().impl(), b.result().variant().impl());
    }

    private static boolean samePatch(VariantRun a, VariantRun b) {
        return Objects.equals(a.result().variant().patch(), b.result().variant().patch());
    }
}
