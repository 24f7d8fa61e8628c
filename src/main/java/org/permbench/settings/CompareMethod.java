package org.permbench.settings;

/** How the variants of a comparison share the host. */
public enum CompareMethod {
    /** They take turns every few milliseconds. */
    SLICES,
    /** Each runs a whole step alone. */
    STEPS
}
