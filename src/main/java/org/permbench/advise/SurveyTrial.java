package org.permbench.advise;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.permbench.access.SurveyEffort;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;
import org.permbench.seed.AccessProofs;
import org.permbench.seed.VariantDatabase;
import org.permbench.stats.AccessComparison;
import org.permbench.suite.Access;

/** Compares the access surveys of the original and of a changed snapshot, on the tables that the change can affect. */
final class SurveyTrial {
    /** As for the variants of a run. */
    static final SurveyEffort FULL = SurveyEffort.compared(Duration.ZERO);

    /** For one change among many, all of which get the full survey in the end. */
    static final SurveyEffort BRIEF = new SurveyEffort(6, true, Duration.ofMillis(500));

    /** Infinite recursion, and a stack that overflows. */
    private static final Set<String> RECURSION = Set.of("42P17", "54001");

    private final Snapshot original;
    private final Map<List<Object>, AccessSurvey> references = new HashMap<>();

    SurveyTrial(Snapshot original) {
        this.original = original;
    }

    /** Returns how many identities the two have in common. */
    long require(
            Snapshot changed, String phase, List<String> tables, List<ProfiledWorkload> workloads, SurveyEffort effort)
            throws Rejection {
        List<ProfiledWorkload> users = workloads.stream()
                .filter(workload -> workload.phase().equals(phase))
                .sorted(Comparator.comparing(workload -> !workload.uses(Set.of(tables.get(0)))))
                .toList();
        AccessSurvey reference = references.computeIfAbsent(
                List.of(phase, tables, effort), key -> survey(original, phase, tables, users, effort));
        AccessSurvey survey = survey(changed, phase, tables, users, effort);
        AccessComparison comparison = AccessComparison.of(survey, reference);
        Optional<String> difference = newError(survey, reference)
                .or(() -> comparison.differences().stream().findFirst().map(AccessComparison.Difference::text));
        if (difference.isPresent()) {
            throw new Rejection("It does not grant the same: " + difference.get());
        }
        // Where roles are the identities, the workloads have none of their own.
        if (comparison.doubt().isPresent()
                && reference.identities().stream()
                        .anyMatch(identity -> identity.kind() == SurveyedIdentity.Kind.WORKLOAD)) {
            throw new Rejection(
                    "Its access cannot be compared: " + comparison.doubt().get());
        }
        return survey.identities().stream()
                .filter(identity -> reference.identities().stream()
                        .anyMatch(other -> other.name().equals(identity.name())))
                .count();
    }

    /** A comparison of surveys takes an error for no rows, but a user would notice. */
    private static Optional<String> newError(AccessSurvey survey, AccessSurvey reference) {
        Map<String, String> before = errors(reference);
        return errors(survey).entrySet().stream()
                .filter(error -> !error.getValue().isEmpty() && "".equals(before.get(error.getKey())))
                .map(error -> error.getKey() + " now fails with SQLSTATE " + error.getValue())
                .findFirst();
    }

    /** Empty for an action without one. Whether an outsider gets an error or no rows makes no difference. */
    private static Map<String, String> errors(AccessSurvey survey) {
        Map<String, String> errors = new LinkedHashMap<>();
        for (SurveyedIdentity identity : survey.identities()) {
            String who = "for " + identity.name() + " on ";
            Predicate<String> counts = state -> RECURSION.contains(state)
                    || (identity.kind() == SurveyedIdentity.Kind.WORKLOAD && !state.matches("57014|23..."));
            identity.reaches().stream()
                    .filter(reach -> reach.sample() != null)
                    .forEach(reach -> errors.put(
                            who + reach.relation() + ", " + reach.command(),
                            Optional.ofNullable(reach.refusal()).filter(counts).orElse("")));
            identity.writes()
                    .forEach(write -> errors.put(
                            who + write.relation() + ", " + write.action(),
                            Optional.ofNullable(write.refusal())
                                    .filter(RECURSION::contains)
                                    .orElse("")));
        }
        return errors;
    }

    /** On a copy, as the survey leaves dead rows behind. */
    private static AccessSurvey survey(
            Snapshot snapshot,
            String phase,
            List<String> tables,
            List<ProfiledWorkload> workloads,
            SurveyEffort effort) {
        try (VariantDatabase copy = snapshot.copy(phase)) {
            Access suite = copy.variant().suite().access();
            Access access = new Access(
                    suite.role(),
                    suite.createRole(),
                    suite.login(),
                    tables,
                    suite.stranger(),
                    suite.strangerMayRead(),
                    suite.strangerMayChange(),
                    suite.anonymousRole(),
                    suite.anonymous(),
                    suite.onLeak());
            return new AccessProofs(copy, access)
                    .survey(
                            phase,
                            workloads.stream()
                                    .limit(3)
                                    .map(ProfiledWorkload::workload)
                                    .toList(),
                            workloads.stream()
                                    .collect(Collectors.toMap(
                                            ProfiledWorkload::name, ProfiledWorkload::identities, (one, same) -> one)),
                            effort);
        }
    }
}
