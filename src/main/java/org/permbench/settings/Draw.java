package org.permbench.settings;

import java.util.Locale;

/** How a transaction picks its feeder row. */
public enum Draw {
    UNIFORM,
    SEQUENCE,
    /** The first row most often. */
    ZIPF;

    /** The name in settings and results. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
