/** Watches the server, the generator and the host during a window. */
@NullMarked
package org.permbench.monitor;

import org.jspecify.annotations.NullMarked;
