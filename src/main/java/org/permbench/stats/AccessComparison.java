package org.permbench.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;

/**
 * Whether two databases grant the same, as far as their surveys can tell.
 *
 * @param differences the largest first
 * @param doubt why the comparison is weaker than it could be, as a clause
 */
public record AccessComparison(List<Difference> differences, Optional<String> doubt) {
    /** With data that differs at random, counts must differ by this many standard deviations. */
    private static final int DEVIATIONS = 5;

    /**
     * One thing that an identity can do in one database and not in the other.
     *
     * @param action a command, or a write of one row
     * @param detail both sides, the candidate's first, such as {@code 5,000 rows against 4,500}
     * @param size by how many rows
     */
    public record Difference(String identity, String relation, String action, String detail, long size) {
        public String text() {
            return "for " + identity + " on " + relation + ", " + action + ": " + detail;
        }
    }

    public static AccessComparison of(AccessSurvey candidate, AccessSurvey reference) {
        SurveyedData data = new SurveyedData(candidate, reference);
        List<Difference> differences = new ArrayList<>();
        boolean shared = false;
        for (SurveyedIdentity ours : candidate.identities()) {
            for (SurveyedIdentity theirs : reference.identities()) {
                if (ours.name().equals(theirs.name())) {
                    shared |= ours.kind() == SurveyedIdentity.Kind.WORKLOAD;
                    differences.addAll(reaches(ours, theirs, data));
                    differences.addAll(data.unlike().isEmpty() ? writes(ours, theirs) : List.of());
                }
            }
        }
        differences.sort(Comparator.comparingLong(Difference::size).reversed());
        Optional<String> doubt =
                data.unlike().map(table -> "the data of " + table + " differs, so only large differences show");
        return new AccessComparison(
                List.copyOf(differences),
                shared ? doubt : Optional.of("they have no identity of a workload in common"));
    }

    public boolean same() {
        return differences.isEmpty();
    }

    private static List<Difference> reaches(SurveyedIdentity ours, SurveyedIdentity theirs, SurveyedData data) {
        Map<List<String>, SurveyedIdentity.Reach> others = theirs.reaches().stream()
                .collect(Collectors.toMap(reach -> List.of(reach.relation(), reach.command()), reach -> reach));
        List<Difference> differences = new ArrayList<>();
        for (SurveyedIdentity.Reach our : ours.reaches()) {
            SurveyedIdentity.Reach their = others.get(List.of(our.relation(), our.command()));
            if (their != null) {
                difference(ours.name(), our, their, data).ifPresent(differences::add);
            }
        }
        return differences;
    }

    private static Optional<Difference> difference(
            String identity, SurveyedIdentity.Reach our, SurveyedIdentity.Reach their, SurveyedData data) {
        boolean whole = our.whole() != null && their.whole() != null;
        SurveyedIdentity.Rows a = whole ? our.whole() : our.sample();
        SurveyedIdentity.Rows b = whole ? their.whole() : their.sample();
        if (a == null || b == null) {
            return Optional.empty();
        }
        String relation = our.relation();
        boolean exact = data.unlike().isEmpty() && (whole || data.sameSample(relation));
        long gap = Math.abs(a.count() - b.count());
        String detail = null;
        if (exact ? gap > 0 : gap > DEVIATIONS * Math.sqrt((double) (a.count() + b.count()))) {
            detail = rows(a, our) + " against " + rows(b, their) + (whole ? "" : " in the sample");
        } else if (a.count() > 0 && b.count() > 0) {
            List<String> columns = data.sharedColumns(relation).stream()
                    .filter(column ->
                            our.withheld().contains(column) != their.withheld().contains(column))
                    .toList();
            if (!columns.isEmpty()) {
                detail = rows(a, our) + " against " + rows(b, their) + ", with other privileges on "
                        + String.join(", ", columns);
            } else if (exact
                    && data.sameKeys(relation)
                    && our.withheld().equals(their.withheld())
                    && a.digest() != b.digest()) {
                detail = rows(a, our) + " against " + rows(b, their) + ", which are not the same ones";
            }
        }
        return Optional.ofNullable(detail).map(text -> new Difference(identity, relation, our.command(), text, gap));
    }

    private static List<Difference> writes(SurveyedIdentity ours, SurveyedIdentity theirs) {
        return ours.writes().stream()
                .filter(our -> theirs.writes().stream()
                        .anyMatch(their -> their.relation().equals(our.relation())
                                && their.action().equals(our.action())
                                && their.allowed() != our.allowed()))
                .map(our -> new Difference(
                        ours.name(),
                        our.relation(),
                        our.action(),
                        our.allowed() ? "1 row against 0 rows" : "0 rows against 1 row",
                        0))
                .toList();
    }

    private static String rows(SurveyedIdentity.Rows rows, SurveyedIdentity.Reach reach) {
        return String.format(Locale.ROOT, "%,d %s", rows.count(), rows.count() == 1 ? "row" : "rows")
                + (reach.refusal() == null ? "" : " (SQLSTATE " + reach.refusal() + ")");
    }
}
