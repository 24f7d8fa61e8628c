/** Groups of clients that repeat transactions through a window, and what they measure. */
@NullMarked
package org.permbench.load;

import org.jspecify.annotations.NullMarked;
