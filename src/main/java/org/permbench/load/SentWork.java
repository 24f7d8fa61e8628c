package org.permbench.load;

import java.io.Serializable;

/** How many transactions were sent, and how long they took in all, from their start to their end. */
record SentWork(long transactions, long nanos) implements Serializable {
    static final SentWork NONE = new SentWork(0, 0);

    SentWork plus(SentWork other) {
        return new SentWork(transactions + other.transactions, nanos + other.nanos);
    }
}
