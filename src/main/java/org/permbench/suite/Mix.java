package org.permbench.suite;

import java.util.List;
import java.util.Optional;

/**
 * Several workloads at once. The client and transaction counts, if present, win over the settings.
 *
 * @param onRequest whether it runs only when {@code only} matches its name
 */
public record Mix(
        String name,
        List<Member> members,
        Order order,
        boolean onRequest,
        Optional<Integer> clients,
        Optional<Integer> transactions,
        Optional<Integer> warmupTransactions) {

    /** A workload and its share, which is at least 1. */
    public record Member(Workload workload, int weight) {}

    /** How a client picks its next workload. */
    public enum Order {
        RANDOM,
        ALTERNATE
    }
}
