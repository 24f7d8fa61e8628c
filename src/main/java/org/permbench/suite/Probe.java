package org.permbench.suite;

import java.util.Optional;
import org.permbench.script.Script;

/**
 * An untimed check. The script runs once for each feeder row, or once without a feeder.
 *
 * @param warn whether a wrong answer is only a warning
 */
public record Probe(
        String name, Script script, Optional<Feeder> feeder, Answer answer, boolean beforeSeed, boolean warn) {}
