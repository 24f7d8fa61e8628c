package org.permbench.load;

/** Sees each timed transaction, on its client's thread, once the clock has stopped. */
@FunctionalInterface
public interface TransactionObserver {
    TransactionObserver NONE = (client, part, right, nanos) -> {};

    /** {@code nanos} is the response time. */
    void timed(int client, int part, boolean right, long nanos);
}
