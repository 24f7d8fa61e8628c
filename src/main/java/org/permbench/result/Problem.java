package org.permbench.result;

/** An error, a timeout or a wrong answer, and how often it happened. */
public record Problem(String message, long count) {
    /** Stands for the problems beyond the first few. */
    public static final String OTHERS = "other wrong answers or errors";

    /** Whether it only counts problems that are not listed. Some result files count wrong answers and errors apart. */
    public boolean standsForOthers() {
        return message.matches(OTHERS + "|other wrong answers|other errors");
    }
}
