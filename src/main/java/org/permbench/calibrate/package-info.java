/** Runs a plan's steps with pgbench too, to show what permbench itself costs. */
@NullMarked
package org.permbench.calibrate;

import org.jspecify.annotations.NullMarked;
