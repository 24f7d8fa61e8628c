/** Carries out a plan, task by task, and keeps the result files up to date. */
@NullMarked
package org.permbench.run;

import org.jspecify.annotations.NullMarked;
