package org.permbench.result;

import java.io.Serializable;

/**
 * One injector's part in a step.
 *
 * @param injector from 0
 * @param share of the step's timed transactions, from 0 to 1
 * @param cores its CPU time over the length of the warm-up and the window
 * @param processors how many its JVM may use
 * @param startErrorMs the most by which its window can have started before or after the agreed moment
 */
public record InjectorPart(
        int injector, int clients, long transactions, double share, double cores, int processors, double startErrorMs)
        implements Serializable {
    public InjectorPart {
        share = Decimals.three(share);
        cores = Decimals.three(cores);
        startErrorMs = Decimals.three(startErrorMs);
    }
}
