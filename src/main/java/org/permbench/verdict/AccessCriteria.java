package org.permbench.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;
import org.permbench.result.SurveyedRelation;
import org.permbench.stats.AccessChange;
import org.permbench.stats.VariantRun;

/** What the access surveys add to the verdict and to the reports. */
public final class AccessCriteria {
    private static final int MOST_NAMED = 8;

    private AccessCriteria() {}

    /** A leak that has stopped its variant is not among them, as that fails the run already. */
    static List<Criterion> of(List<VariantRun> runs) {
        List<Criterion> criteria = new ArrayList<>();
        for (VariantRun run : runs) {
            Stream<String> findings = run.result().inspections().surveys().stream()
                    .flatMap(survey -> survey.findings().stream())
                    .map(finding -> (finding.leak() ? "Leak: " : "Warning: ") + finding.message())
                    .distinct();
            coverage(run)
                    .forEach(coverage -> criteria.add(Criterion.of(
                            run.name(),
                            "access survey",
                            Stream.concat(Stream.of(coverage), findings).collect(Collectors.joining(" ")),
                            null)));
            run.result().inspections().surveys().stream()
                    .filter(survey -> run.result().state().failure() == null)
                    .flatMap(survey -> survey.leaks().stream())
                    .distinct()
                    .forEach(leak -> criteria.add(Criterion.of(
                            run.name(),
                            "no stranger can " + leak.command() + " on " + leak.relation(),
                            "",
                            new Reason(
                                    Reason.Kind.LEAK,
                                    (runs.size() > 1 ? run.name() + ": " : "") + "Leak: " + leak.message()))));
        }
        for (AccessChange change : AccessChange.among(runs)) {
            criteria.add(Criterion.of(
                    "same access",
                    change.candidate().name() + " against " + change.reference().label(),
                    change.warnings().stream()
                            .map(warning -> "Warning: " + warning)
                            .collect(Collectors.joining(" ")),
                    change.fails()
                            ? new Reason(
                                    Reason.Kind.ACROSS_VARIANTS,
                                    change.message().orElseThrow() + " If that is meant, set allow-access-change.")
                            : null));
        }
        return criteria;
    }

    /** One remark on the tables, commands and identities that were surveyed, or none if nothing was. */
    public static List<String> coverage(VariantRun run) {
        List<AccessSurvey> surveys = run.result().inspections().surveys();
        if (surveys.isEmpty()) {
            return List.of();
        }
        List<String> relations = surveys.stream()
                .flatMap(survey -> survey.relations().stream())
                .filter(relation -> relation.kind() != SurveyedRelation.Kind.POLICY_INPUT)
                .map(SurveyedRelation::name)
                .distinct()
                .toList();
        List<String> outsiders = surveys.stream()
                .flatMap(survey -> survey.identities().stream())
                .filter(identity -> identity.kind() != SurveyedIdentity.Kind.WORKLOAD)
                .map(SurveyedIdentity::name)
                .distinct()
                .toList();
        LongSummaryStatistics identities = surveys.stream()
                .mapToLong(survey -> survey.identities().stream()
                        .filter(identity -> identity.kind() == SurveyedIdentity.Kind.WORKLOAD)
                        .count())
                .summaryStatistics();
        List<String> commands = surveys.get(0).commands();
        return List.of("The access survey tried " + String.join(", ", commands)
                + (commands.size() == 1 ? " (the database is read-only)" : "") + " on "
                + String.join(", ", relations.subList(0, Math.min(MOST_NAMED, relations.size())))
                + (relations.size() > MOST_NAMED ? " and " + (relations.size() - MOST_NAMED) + " more" : "")
                + ", with " + (identities.getMin() == identities.getMax() ? "" : identities.getMin() + " to ")
                + identities.getMax() + (identities.getMax() == 1 ? " identity" : " identities")
                + " of the workloads, and with " + String.join(", ", outsiders)
                + (surveys.size() == 1 ? "" : ", after each of " + surveys.size() + " seeds")
                + ". It is a sample, not a proof.");
    }
}
