/** Which SQL files of a folder run, in which order and with which text, as their own tool would have it. */
@NullMarked
package org.permbench.migration;

import org.jspecify.annotations.NullMarked;
