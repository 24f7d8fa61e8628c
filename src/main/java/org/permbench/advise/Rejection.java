package org.permbench.advise;

import org.permbench.verdict.Figures;

/** Why a candidate is not kept, as a sentence. */
final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;

    Rejection(String reason) {
        super(Figures.sentence(reason));
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
