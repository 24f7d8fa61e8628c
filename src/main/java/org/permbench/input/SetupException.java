package org.permbench.input;

/**
 * Bad usage or failed set-up, which is exit code 2. The message is all that the user sees, so it names the cause, the
 * place and the way out.
 */
public final class SetupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A problem on one line of a file, counted from 1. */
    public static SetupException at(String source, int line, String message) {
        return new SetupException(source + ":" + line + ": " + message);
    }
}
