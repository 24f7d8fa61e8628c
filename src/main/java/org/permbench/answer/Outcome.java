package org.permbench.answer;

import java.io.Serializable;

/** How one transaction ended. */
public record Outcome(Kind kind, String message) implements Serializable {
    public static final Outcome RIGHT = new Outcome(Kind.RIGHT, "");

    /** After the last two, the client's connection is gone. */
    public enum Kind {
        RIGHT,
        WRONG,
        ERROR,
        TIMEOUT,
        LOST
    }

    public boolean isRight() {
        return kind == Kind.RIGHT;
    }

    public boolean isFatal() {
        return kind == Kind.TIMEOUT || kind == Kind.LOST;
    }
}
