package org.permbench.injector;

import java.util.SplittableRandom;
import org.permbench.load.WindowRequest;

/**
 * One injector's part of a step's clients. A client keeps the id, and so the random draws, that it would have in a single JVM.
 *
 * @param index from 0
 * @param injectors those that take part, which are never more than the clients
 */
record ClientShare(int index, int injectors, int allClients) {
    ClientShare {
        injectors = Math.min(injectors, allClients);
    }

    int firstClient() {
        return startOf(index);
    }

    int clients() {
        return startOf(index + 1) - firstClient();
    }

    /** Independent Poisson schedules add up to one, at the sum of their rates. */
    WindowRequest of(WindowRequest whole) {
        Double rate = whole.pace().rate();
        return new WindowRequest(
                whole.pace().withRate(rate == null ? null : rate * clients() / allClients),
                whole.slicing(),
                whole.elapsedNanos(),
                new SplittableRandom(whole.seed() + index).split().nextLong(),
                (int) ((long) whole.sampleLimit() * clients() / allClients));
    }

    private int startOf(int injector) {
        return (int) ((long) allClients * injector / injectors);
    }
}
