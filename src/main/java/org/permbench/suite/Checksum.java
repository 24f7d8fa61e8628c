package org.permbench.suite;

import org.permbench.script.Script;

/** A digest of the script's answers for each feeder row, which must equal that of the feeder's expected answers. */
public record Checksum(Script script, Feeder feeder) {}
