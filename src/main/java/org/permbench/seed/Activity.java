package org.permbench.seed;

/**
 * What a database is busy with.
 *
 * @param done from 0 to 1, or NaN if unknown
 */
public record Activity(String what, double done) {}
