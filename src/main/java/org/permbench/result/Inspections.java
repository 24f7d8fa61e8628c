package org.permbench.result;

import java.util.List;

/** What the checksums, probes and plans showed, off the clock. */
public record Inspections(List<Digest> digests, List<FailedProbe> failedProbes, List<QueryPlan> plans) {
    public static final Inspections NONE = new Inspections(List.of(), List.of(), List.of());

    public Inspections {
        digests = List.copyOf(digests);
        failedProbes = List.copyOf(failedProbes);
        plans = List.copyOf(plans);
    }
}
