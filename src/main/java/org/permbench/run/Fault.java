package org.permbench.run;

/** A timeout or a lost connection, after which a variant cannot go on. It is a failed transaction, not bad usage. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Fault(String message) {
        super(message);
    }
}
