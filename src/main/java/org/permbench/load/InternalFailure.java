package org.permbench.load;

import java.util.Arrays;

/** Words for a failure that is permbench's own, and not the user's or the server's. */
public final class InternalFailure {
    private InternalFailure() {}

    public static String describe(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "permbench ran out of memory. Use smaller feeders or answers, or raise -Xmx.";
        }
        return "This is a bug in permbench, and no fault of your files or settings. Please report it: " + failure
                + Arrays.stream(failure.getStackTrace())
                        .findFirst()
                        .map(frame -> " at " + frame)
                        .orElse("");
    }
}
