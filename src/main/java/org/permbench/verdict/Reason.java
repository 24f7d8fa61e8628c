package org.permbench.verdict;

/** One reason why a run failed. The message names the variant, and the workload or phase. */
public record Reason(Kind kind, String message) {

    /** Where a reason comes from, the most basic first. */
    public enum Kind {
        /** A variant could not be set up. */
        SETUP,
        /** A variant stopped early, or some of its steps were never reached. */
        INCOMPLETE,
        /** A failed probe, or a checksum that is not the expected one. */
        CHECK,
        /** The access survey found one, and the run went on. */
        LEAK,
        /** A missed budget, a wrong answer or a failed transaction. */
        STEP,
        /** A "slower" verdict, or checksums that differ between variants. */
        ACROSS_VARIANTS
    }
}
