package org.permbench.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the variant got.
 *
 * @param complete whether every planned step was reached
 * @param failure why it stopped, if it did
 * @param gatlingReport the path of Gatling's {@code index.html}, relative to the result file
 * @param gatlingShare the share of the samples that Gatling got: 1 is all
 */
public record RunState(
        boolean complete,
        @Nullable Failure failure,
        List<String> warnings,
        @Nullable String gatlingReport,
        double gatlingShare) {

    public RunState {
        warnings = List.copyOf(warnings);
    }

    /**
     * What stopped a variant.
     *
     * @param setup true for bad usage or failed set-up, which is exit code 2
     */
    public record Failure(String message, boolean setup) {}
}
