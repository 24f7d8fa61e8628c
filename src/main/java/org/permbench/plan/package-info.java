/** Turns settings into the ordered tasks of a run, before any server starts. */
@NullMarked
package org.permbench.plan;

import org.jspecify.annotations.NullMarked;
