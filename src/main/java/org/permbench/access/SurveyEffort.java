package org.permbench.access;

import java.time.Duration;

/**
 * How far a survey goes beyond its samples.
 *
 * @param identities the most to take from the workloads
 * @param wholeTables whether to count their rows in whole relations too, for a comparison with another survey
 * @param beyondSamples the time for all statements on whole relations, apart from the stranger's own
 */
public record SurveyEffort(int identities, boolean wholeTables, Duration beyondSamples) {
    /** Enough to find leaks. The survey may take longer where seeding did. */
    public static SurveyEffort single(Duration seeding) {
        return new SurveyEffort(4, false, Duration.ofMillis(300).plus(seeding.dividedBy(50)));
    }

    /** For a survey that is to be compared with another. */
    public static SurveyEffort compared(Duration seeding) {
        return new SurveyEffort(24, true, Duration.ofSeconds(1).plus(seeding.dividedBy(50)));
    }
}
