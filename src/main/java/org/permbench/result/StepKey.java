package org.permbench.result;

import org.jspecify.annotations.Nullable;

/**
 * Which workload ran, and under what load.
 *
 * @param mix null for a workload on its own
 * @param round from 1
 * @param rate the step's total transactions per second; null in a closed loop
 * @param trial true for one try of {@code rate=find}
 */
public record StepKey(
        String name,
        String phase,
        @Nullable String mix,
        int round,
        int clients,
        @Nullable Double rate,
        boolean trial) {}
