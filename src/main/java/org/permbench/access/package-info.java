/** Proves, off the clock, that row level security is in force. */
@NullMarked
package org.permbench.access;

import org.jspecify.annotations.NullMarked;
