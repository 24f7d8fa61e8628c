package org.permbench.verdict;

import java.util.List;

/**
 * How a run ended.
 *
 * @param console the closing text, which ends with the verdict and a line feed
 * @param reasons why the run failed; empty if all held
 */
public record RunVerdict(String console, List<Reason> reasons) {

    /** 0 if all held, 2 after a failed set-up, and otherwise 1. */
    public int exitCode() {
        if (reasons.isEmpty()) {
            return 0;
        }
        return reasons.stream().anyMatch(reason -> reason.kind() == Reason.Kind.SETUP) ? 2 : 1;
    }
}
