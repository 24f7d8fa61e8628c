/** Clients that run scripts over JDBC, time each transaction and check its answers. */
@NullMarked
package org.permbench.load;

import org.jspecify.annotations.NullMarked;
