package org.permbench.suite;

import org.permbench.script.Script;

/**
 * A digest of the script's answers for each feeder row, which must equal that of the feeder's expected answers.
 *
 * @param parallel whether several rows may run at once, each on a connection of its own
 */
public record Checksum(Script script, Feeder feeder, boolean parallel) {}
