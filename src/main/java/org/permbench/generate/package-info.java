/** Writes a suite from a schema: its role, seed, workloads and stranger, each tried on a server first. */
@NullMarked
package org.permbench.generate;

import org.jspecify.annotations.NullMarked;
