package org.permbench.result;

import java.util.List;

/** What the untimed checks found. */
public record Checks(List<Digest> digests, List<FailedProbe> failedProbes, List<QueryPlan> plans) {
    public static final Checks NONE = new Checks(List.of(), List.of(), List.of());

    public Checks {
        digests = List.copyOf(digests);
        failedProbes = List.copyOf(failedProbes);
        plans = List.copyOf(plans);
    }
}
