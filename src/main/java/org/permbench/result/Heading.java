package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What the published format says of a run, under its names.
 *
 * @param runId the file's name without {@code .json}
 * @param date the start, in UTC, ISO 8601 to the second
 * @param environment {@code local} or {@code docker}
 * @param pgVersion up to its first space; empty if no server started
 * @param design the suite's name
 * @param clients the first client count of the run; each step has its own
 */
public record Heading(
        String runId,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String tag,
        String date,
        String environment,
        String host,
        String pgVersion,
        String design,
        String scale,
        String shape,
        int clients,
        double durationS) {}
