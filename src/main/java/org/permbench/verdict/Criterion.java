package org.permbench.verdict;

import org.jspecify.annotations.Nullable;

/**
 * One thing that had to hold, which is one test case of {@code junit.xml}.
 *
 * @param group the variant's name, or what else gathers such checks
 * @param note what was measured
 */
public record Criterion(
        String group,
        String name,
        double seconds,
        String note,
        boolean skipped,
        @Nullable Reason failure) {

    static Criterion of(String group, String name, String note, @Nullable Reason failure) {
        return new Criterion(group, name, 0, note, false, failure);
    }
}
