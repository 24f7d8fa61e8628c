package org.permbench.result;

import java.util.List;

/**
 * A step's transaction on the same rows, as a role that no policy binds. The two took turns in slices.
 *
 * @param table the first protected one that the main statement names; empty if it names none
 * @param method how the statement was kept to the same rows
 * @param blocks they pair up with the step's own by their place
 */
public record WithoutPolicies(String table, String method, double p50Ms, long transactions, List<Slices.Block> blocks) {
    public WithoutPolicies {
        blocks = List.copyOf(blocks);
    }
}
