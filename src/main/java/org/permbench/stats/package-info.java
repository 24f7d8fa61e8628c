/** Medians over rounds, sweeps, and comparisons with their intervals, from result files alone. */
@NullMarked
package org.permbench.stats;

import org.jspecify.annotations.NullMarked;
