package org.permbench.script;

/** An expression failed at run time. The message gives the cause; the caller knows the place. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public EvaluationException(String message) {
        super(message);
    }
}
