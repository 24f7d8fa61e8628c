package org.permbench.result;

import org.jspecify.annotations.Nullable;

/**
 * The MD5 of what a phase's sample users see, in one round.
 *
 * @param expected null where none is known, as in the published format
 */
public record Digest(String phase, int round, @Nullable String expected, String actual) {

    /** The published form: the first 8 digits. */
    public String checksum() {
        return actual.substring(0, Math.min(8, actual.length()));
    }

    public boolean matches() {
        return expected == null || expected.equals(actual);
    }
}
