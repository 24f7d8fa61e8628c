/** Removes what a run has created, in order, however the JVM ends. */
@NullMarked
package org.permbench.cleanup;

import org.jspecify.annotations.NullMarked;
