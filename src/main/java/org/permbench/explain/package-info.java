/** Explains a workload's main statement, and names what costs time in its plan. */
@NullMarked
package org.permbench.explain;

import org.jspecify.annotations.NullMarked;
