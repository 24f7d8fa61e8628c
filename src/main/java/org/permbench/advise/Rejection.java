package org.permbench.advise;

/** Why a candidate is not kept, as a sentence. */
final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;

    Rejection(String reason) {
        super(reason.endsWith(".") ? reason : reason + ".");
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
