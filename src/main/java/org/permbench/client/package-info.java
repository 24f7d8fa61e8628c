/** One connection that runs a script: the protocols, the interpreter and the timeout. */
@NullMarked
package org.permbench.client;

import org.jspecify.annotations.NullMarked;
