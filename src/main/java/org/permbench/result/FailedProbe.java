package org.permbench.result;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An untimed check that did not hold.
 *
 * @param workload null for a probe of the phase
 * @param warnOnly true if it does not fail the run
 */
public record FailedProbe(String phase, @Nullable String workload, String probe, String message, boolean warnOnly) {
    public String text() {
        return "probe " + probe + " of " + Objects.requireNonNullElse(workload, phase) + " failed: " + message;
    }
}
