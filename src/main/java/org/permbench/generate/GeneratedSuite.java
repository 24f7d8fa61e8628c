package org.permbench.generate;

import java.util.List;
import java.util.Map;

/**
 * A suite that is ready to be written.
 *
 * @param files their texts, by their paths within the suite's folder
 * @param summary lines for the user: what was found, guessed and left out
 * @param runs false if it has no workload yet
 */
public record GeneratedSuite(Map<String, String> files, List<String> summary, boolean runs) {}
