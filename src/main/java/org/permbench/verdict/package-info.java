/** Decides from results alone what held and what did not, and says so in a line. */
@NullMarked
package org.permbench.verdict;

import org.jspecify.annotations.NullMarked;
