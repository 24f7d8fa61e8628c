/** A PgBouncer of the run's own, between the clients and a server. */
@NullMarked
package org.permbench.pooler;

import org.jspecify.annotations.NullMarked;
