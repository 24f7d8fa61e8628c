package org.permbench.result;

import org.jspecify.annotations.Nullable;

/**
 * How the run is judged.
 *
 * @param check whether a missed budget or a "slower" verdict fails it
 * @param threshold the smallest change that counts as a difference, as a fraction: 0.05 is 5%
 * @param whyUnenforced why no step of this variant is held to a budget, and what would hold one; null if one is
 */
public record Gate(
        boolean check, double threshold, @Nullable String whyUnenforced) {
    public static final Gate DEFAULT = new Gate(true, 0.05, null);
}
