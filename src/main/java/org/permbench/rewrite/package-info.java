/** Turns findings into candidates: changes to policies, functions and indexes that are meant to grant the same. */
@NullMarked
package org.permbench.rewrite;

import org.jspecify.annotations.NullMarked;
