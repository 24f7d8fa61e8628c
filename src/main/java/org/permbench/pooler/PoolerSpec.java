package org.permbench.pooler;

import java.util.Optional;

/**
 * Which PgBouncer to start, and how it pools.
 *
 * @param size the most connections that it opens to the server
 * @param program what to run, unless there is an image
 */
public record PoolerSpec(PoolMode mode, int size, String program, Optional<String> image) {
    /** Finds what can be found wrong before anything starts. {@code prepares} says whether clients prepare statements. */
    public void validate(boolean prepares) {
        if (image.isPresent()) {
            PgBouncerContainer.validate(image.get());
        } else {
            PgBouncerVersion version = PgBouncerProcess.version(program);
            if (prepares) {
                version.requirePreparedStatements(mode);
            }
        }
    }

    /** Such as {@code PgBouncer in transaction mode, with a pool of 20}. */
    public String describe() {
        return "PgBouncer in " + mode + " mode, with a pool of " + size;
    }
}
