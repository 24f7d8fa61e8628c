package org.permbench.stats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedRelation;

/**
 * How alike the data of two surveyed databases is. Equal access gives equal counts only on equal data, and a seed may
 * draw at random, a workload may commit, and a patch may rewrite a table.
 */
final class SurveyedData {
    private record Pair(SurveyedRelation ours, SurveyedRelation theirs) {}

    private final Map<String, Pair> pairs = new LinkedHashMap<>();
    private final Optional<String> unlike;

    SurveyedData(AccessSurvey ours, AccessSurvey theirs) {
        Map<String, SurveyedRelation> others =
                theirs.relations().stream().collect(Collectors.toMap(SurveyedRelation::name, relation -> relation));
        for (SurveyedRelation our : ours.relations()) {
            SurveyedRelation their = others.get(our.name());
            if (their != null) {
                pairs.put(our.name(), new Pair(our, their));
            }
        }
        unlike = pairs.values().stream()
                .filter(pair -> !holds(pair, SurveyedData::alike, true))
                .map(pair -> pair.ours().name())
                .findFirst();
    }

    /** The first table whose rows differ in number, or in the columns that policies read. */
    Optional<String> unlike() {
        return unlike;
    }

    /** A view has no sample of its own. */
    boolean sameSample(String relation) {
        Pair pair = pairs.get(relation);
        return pair != null
                && (pair.ours().sample() == null
                        || pair.theirs().sample() == null
                        || alike(pair.ours().sample(), pair.theirs().sample()));
    }

    /** Whether the same row has the same key on both sides, so that digests can be compared. */
    boolean sameKeys(String relation) {
        Pair pair = pairs.get(relation);
        return pair != null && holds(pair, (ours, theirs) -> ours.keys().equals(theirs.keys()), false);
    }

    List<String> sharedColumns(String relation) {
        Pair pair = pairs.get(relation);
        return pair == null
                ? List.of()
                : pair.ours().columns().stream()
                        .filter(pair.theirs().columns()::contains)
                        .toList();
    }

    /** Of the whole tables where both were read, and otherwise of their samples. */
    private static boolean holds(
            Pair pair, BiPredicate<SurveyedRelation.Contents, SurveyedRelation.Contents> test, boolean ifUnknown) {
        boolean whole = pair.ours().whole() != null && pair.theirs().whole() != null;
        SurveyedRelation.Contents ours =
                whole ? pair.ours().whole() : pair.ours().sample();
        SurveyedRelation.Contents theirs =
                whole ? pair.theirs().whole() : pair.theirs().sample();
        return (ours == null || theirs == null) ? ifUnknown : test.test(ours, theirs);
    }

    private static boolean alike(SurveyedRelation.Contents ours, SurveyedRelation.Contents theirs) {
        return ours.rows() == theirs.rows()
                && ours.positions().equals(theirs.positions())
                && ours.shapes().entrySet().stream()
                        .allMatch(shape -> theirs.shapes()
                                .getOrDefault(shape.getKey(), shape.getValue())
                                .equals(shape.getValue()));
    }
}
