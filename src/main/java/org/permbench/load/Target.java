package org.permbench.load;

import java.util.function.IntFunction;
import org.permbench.client.Client;

/**
 * One variant's database as a client group sees it.
 *
 * @param connector gives the client of an id, on a new connection
 */
public record Target(IntFunction<Client> connector, WorkloadPicker picker, TransactionObserver observer) {
    public Target(IntFunction<Client> connector, WorkloadPicker picker) {
        this(connector, picker, TransactionObserver.NONE);
    }
}
