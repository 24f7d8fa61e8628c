package org.permbench.result;

import java.util.List;
import java.util.Objects;

/**
 * What the checksums, probes, plans and access surveys showed, off the clock.
 *
 * @param withoutRls the workloads that were timed as a role that RLS does not bind
 */
public record Inspections(
        List<Digest> digests,
        List<FailedProbe> failedProbes,
        List<QueryPlan> plans,
        List<AccessSurvey> surveys,
        List<String> withoutRls) {
    public static final Inspections NONE = new Inspections(List.of(), List.of(), List.of());

    /** The first files of format 1 lack the last two. */
    public Inspections {
        digests = List.copyOf(digests);
        failedProbes = List.copyOf(failedProbes);
        plans = List.copyOf(plans);
        surveys = List.copyOf(Objects.requireNonNullElse(surveys, List.of()));
        withoutRls = List.copyOf(Objects.requireNonNullElse(withoutRls, List.of()));
    }

    /** Of a variant that has no protected table. */
    public Inspections(List<Digest> digests, List<FailedProbe> failedProbes, List<QueryPlan> plans) {
        this(digests, failedProbes, plans, List.of(), List.of());
    }
}
