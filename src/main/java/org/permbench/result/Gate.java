package org.permbench.result;

/**
 * How the run is judged.
 *
 * @param check whether a missed budget or a "slower" verdict fails it
 * @param threshold the smallest change that counts as a difference, as a fraction: 0.05 is 5%
 */
public record Gate(boolean check, double threshold) {
    public static final Gate DEFAULT = new Gate(true, 0.05);
}
