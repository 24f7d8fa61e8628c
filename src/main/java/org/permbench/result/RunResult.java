package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that was measured on one variant.
 *
 * @param seeds one for each phase and round
 * @param workloads one for each workload of each step, in run order
 */
@JsonPropertyOrder({"format", "heading", "state", "gate", "report", "variant", "conditions", "checksums"})
public record RunResult(
        @JsonUnwrapped Heading heading,
        VariantDescription variant,
        Conditions conditions,
        @JsonUnwrapped Gate gate,
        @JsonUnwrapped RunState state,
        List<SeedResult> seeds,
        List<StepResult> workloads,
        @JsonUnwrapped Inspections inspections) {

    static final int FORMAT = 1;

    public RunResult {
        seeds = List.copyOf(seeds);
        workloads = List.copyOf(workloads);
    }

    @JsonProperty
    int format() {
        return FORMAT;
    }

    /** The Markdown report beside the file. */
    @JsonProperty
    String report() {
        return "summary.md";
    }

    /** Each phase's checksum in the published form, 8 digits, from its first round. */
    @JsonProperty
    public Map<String, String> checksums() {
        Map<String, String> checksums = new LinkedHashMap<>();
        inspections.digests().forEach(digest -> checksums.putIfAbsent(digest.phase(), digest.checksum()));
        return checksums;
    }
}
