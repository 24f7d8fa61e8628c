/** All that happens in a database off the clock: installation, seeds, vacuum, sizes, feeders and probes. */
@NullMarked
package org.permbench.seed;

import org.jspecify.annotations.NullMarked;
