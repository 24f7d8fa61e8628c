package org.permbench.result;

import org.jspecify.annotations.Nullable;

/** The precision of the figures in a result file. */
final class Decimals {
    private Decimals() {}

    static double three(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    static @Nullable Double threeOrNull(@Nullable Double value) {
        if (value == null) {
            return null;
        }
        return three(value);
    }
}
